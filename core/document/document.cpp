#include "core/document/document.h"

#include <QDir>
#include <QJsonDocument>

#include "core/base/files.h"
#include "core/document/alignment_json.h"
#include "core/measure/result_json.h"

namespace ads {
namespace {

constexpr auto kFormatName = "ads comparison";

QJsonObject input_json(const Document& document, Side side, const QDir& folder) {
  const InputFile& file = document.files[side];
  const auto relative = [&](const QString& path) {
    return folder.relativeFilePath(QFileInfo(path).absoluteFilePath());
  };
  const cv::Size size = document.edits.corrections.sizes[side];
  QJsonObject object{{"path", file.on_disk() ? relative(file.path) : file.path},
                     {"sha256", document.sha256[side]},
                     {"size", QJsonArray{size.width, size.height}},
                     {"mirrored", file.mirrored}};
  if (!file.on_disk()) object["picture"] = picture_json(file.picture);
  if (side == Side::source && !file.mask_path.isEmpty()) object["mask"] = relative(file.mask_path);
  return object;
}

InputFile read_input(const Field& field, const QDir& folder) {
  const auto absolute = [&](const Field& path) {
    return QDir::cleanPath(folder.absoluteFilePath(path.text()));
  };
  InputFile file{.path = absolute(field["path"]), .mirrored = field["mirrored"].flag()};
  if (field["path"].text().isEmpty()) throw field["path"].invalid();
  if (!field["picture"].absent()) {
    file.path = field["path"].text();
    file.picture = field["picture"].picture();
  }
  if (!field["mask"].absent()) file.mask_path = absolute(field["mask"]);
  return file;
}

Document parse_document(const QByteArray& bytes, const QDir& folder) {
  const Field root(QJsonDocument::fromJson(bytes).object());
  if (root["format"].absent() || root["format"].text() != kFormatName) {
    throw Error("it is not a saved comparison, or it is cut short");
  }
  if (const double version = root["version"].number(1); version > kDocumentVersion) {
    throw Error(QString("it has version %1 of the format, and needs a newer ads").arg(version));
  }

  Document document;
  BySide<cv::Size> sizes;
  for (const Side side : kSides) {
    const Field input = root[side_name(side)];
    document.files[side] = read_input(input, folder);
    document.sha256[side] = input["sha256"].text();
    sizes[side] = input["size"].size();
  }
  const Field convention = root["settings"]["convention"];
  if (!convention_named(convention.text())) throw convention.invalid();
  document.convention = *convention_named(convention.text());
  document.overlays = read_overlays(root["settings"]["overlays"]);
  document.edits = {read_corrections(root["corrections"], sizes), root["notes"].text()};

  auto& [found, shown] = document.alignments;
  shown = read_alignment(root["alignment"], sizes);
  found = root["uncorrected"].absent() ? shown : read_alignment(root["uncorrected"], sizes);
  if (found.mask_origin == MaskOrigin::file) document.files.source.saved_mask = found.source_mask;
  return document;
}

}  // namespace

void write_document(const QString& path, const Document& document, const Measures& measures) {
  const QDir folder = QFileInfo(path).absoluteDir();
  const Corrections& corrections = document.edits.corrections;
  QJsonObject root{{"format", kFormatName},
                   {"version", kDocumentVersion},
                   {"source", input_json(document, Side::source, folder)},
                   {"target", input_json(document, Side::target, folder)},
                   {"settings", QJsonObject{{"convention", convention_name(document.convention)},
                                            {"overlays", overlays_json(document.overlays)}}},
                   {"corrections", corrections_json(corrections)},
                   {"notes", document.edits.notes},
                   {"alignment", alignment_json(document.alignments.shown)},
                   {"measures", to_json(measures)}};
  if (!corrections.strokes.empty() || !corrections.landmarks.empty()) {
    root["uncorrected"] = alignment_json(document.alignments.found);
  }
  write_file(path, QJsonDocument(root).toJson());
}

Document read_document(const QString& path) {
  const QByteArray bytes = read_file(path);
  try {
    return parse_document(bytes, QFileInfo(path).absoluteDir());
  } catch (const Error& error) {
    throw cannot_read(path, message_of(error));
  }
}

InputState input_state(const Document& document, Side side) {
  const InputFile& file = document.files[side];
  if (!file.on_disk()) return InputState::unchanged;
  if (!QFileInfo(file.path).isFile()) return InputState::missing;
  return sha256_of_file(file.path) == document.sha256[side] ? InputState::unchanged
                                                            : InputState::changed;
}

}  // namespace ads
