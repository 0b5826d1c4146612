#include "core/document/document.h"

#include <algorithm>

#include <QDir>
#include <QJsonDocument>

#include "core/base/files.h"
#include "core/document/annotation_json.h"
#include "core/image/labels.h"
#include "core/measure/result_json.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

constexpr auto kFormatName = "ads comparison";
constexpr int kVersionWithoutResult = 2;

bool has_strokes_on(const Corrections& corrections, Side side) {
  return std::ranges::count(corrections.strokes, side, &BrushStroke::side) > 0;
}

// The lowest whose reader would neither refuse it nor misread it.
int version_for(const Document& document) {
  const PairSpec& pair = document.pair;
  if (!document.finding_edits.empty()) return 3;
  if (!pair.saved) return kVersionWithoutResult;
  const Alignment& found = pair.saved->found;
  for (const Alignment& saved : {found, pair.saved->shown, pair.saved->realigned.value_or(found)}) {
    if (saved.doubts.contains(Doubt::ambiguous_pose)) return 3;
  }
  const bool fits_first = !has_strokes_on(pair.corrections, Side::target) &&
                          pair.method.pose == PoseModel::affine && found.selector.isEmpty() &&
                          found.target_mask_origin != MaskOrigin::file;
  return fits_first ? 1 : 2;
}

QJsonObject input_json(const Document& document, Side side, const QDir& folder) {
  const ImageSpec& image = document.pair.images[side];
  const auto relative = [&](const QString& path) {
    return folder.relativeFilePath(QFileInfo(path).absoluteFilePath());
  };
  const cv::Size size = document.pair.corrections.sizes[side];
  QJsonObject object{{"path", image.on_disk() ? relative(image.path) : image.path},
                     {"sha256", document.sha256[side]},
                     {"size", QJsonArray{size.width, size.height}},
                     {"mirrored", image.mirrored}};
  if (!image.on_disk()) object["picture"] = picture_json(image.plain_picture());
  if (image.mask.names_file()) object["mask"] = relative(image.mask.path);
  if (image.mask.label) object["mask_label"] = label_text(*image.mask.label);
  // A result holds the mask itself.
  if (!document.pair.saved && !image.mask.saved.empty()) {
    object["mask_picture"] = mask_json(image.mask.saved);
  }
  return object;
}

ImageSpec read_input(const Field& field, const QDir& folder) {
  const auto absolute = [&](const Field& path) {
    return QDir::cleanPath(folder.absoluteFilePath(path.text()));
  };
  ImageSpec image{.path = absolute(field["path"]), .mirrored = field["mirrored"].flag()};
  if (field["path"].text().isEmpty()) throw field["path"].invalid();
  if (!field["picture"].absent()) {
    image.path = field["path"].text();
    image.picture = field["picture"].picture();
  }
  if (!field["mask"].absent()) image.mask.path = absolute(field["mask"]);
  if (const Field label = field["mask_label"]; !label.absent()) {
    image.mask.label = parse_label(label.text());
    if (!image.mask.label) throw label.invalid();
  }
  image.mask.saved = read_saved_mask(field["mask_picture"], field["size"].size());
  return image;
}

// The format names the mask beneath the strokes, and has no word for a painted one.
void add_result(QJsonObject& root, const SavedResult& result) {
  Alignment shown = result.shown;
  for (const Side side : kSides) {
    if (shown.origin(side) == MaskOrigin::painted) shown.origin(side) = result.found.origin(side);
  }
  root["alignment"] = alignment_json(shown);
  if (!result.corrections.strokes.empty() || !result.corrections.landmarks.empty()) {
    root["uncorrected"] = alignment_json(result.found);
  }
  if (result.realigned) root["realigned"] = alignment_json(*result.realigned);
}

SavedResult read_result(const Field& root, const Document& document) {
  const Corrections& corrections = document.pair.corrections;
  Alignment shown = read_alignment(root["alignment"], corrections.sizes);
  const Field uncorrected = root["uncorrected"];
  const Alignment found =
      uncorrected.absent() ? shown : read_alignment(uncorrected, corrections.sizes);
  if (has_strokes_on(corrections, Side::source) && !shown.doubts.contains(Doubt::no_object_found)) {
    shown.mask_origin = MaskOrigin::painted;
  }
  if (has_strokes_on(corrections, Side::target) && !shown.target_mask.empty())
    shown.target_mask_origin = MaskOrigin::painted;
  Method method{.quality = found.quality, .assumptions = found.assumptions};
  if (engine_names().contains(found.engine.name)) method.engine = found.engine.name;
  SavedResult result{document.sha256, method, corrections, found, shown};
  if (!root["realigned"].absent())
    result.realigned = read_alignment(root["realigned"], corrections.sizes);
  return result;
}

White read_white(const Field& settings) {
  if (settings["white"].absent()) return {};
  const Field guessed = settings["white_guessed"];
  return {given_white(settings["white"].number(0, HUGE_VAL)).value,
          !guessed.absent() && guessed.flag()};
}

Document parse_document(const QByteArray& bytes, const QDir& folder) {
  const Field root(QJsonDocument::fromJson(bytes).object());
  if (root["format"].absent() || root["format"].text() != kFormatName) {
    throw Error("it is not a saved comparison, or it is cut short");
  }
  const double version = root["version"].number(1);
  if (version > kDocumentVersion) {
    throw Error(QString("it has version %1 of the format, and needs a newer ads").arg(version));
  }

  Document document;
  PairSpec& pair = document.pair;
  BySide<cv::Size> sizes;
  for (const Side side : kSides) {
    const Field input = root[side_name(side)];
    pair.images[side] = read_input(input, folder);
    document.sha256[side] = input["sha256"].text();
    sizes[side] = input["size"].size();
  }
  const Field convention = root["settings"]["convention"];
  if (!convention_named(convention.text())) throw convention.invalid();
  document.convention = *convention_named(convention.text());
  document.overlays = read_overlays(root["settings"]["overlays"]);
  pair.corrections = read_corrections(root["corrections"], sizes);
  document.notes = root["notes"].text();
  document.annotations = read_annotations(root["annotations"]);
  document.finding_edits = read_finding_edits(root["finding_edits"]);

  const White white = read_white(root["settings"]);
  const Field pose = root["settings"]["pose"];
  const std::optional<PoseModel> model =
      pose.absent() ? PoseModel::affine : pose_named(pose.text());
  if (!model) throw pose.invalid();
  const Field listed = root["settings"]["findings"];
  const int findings = listed.absent() ? kListedFindings : cvRound(listed.number(1, kMostFindings));
  if (version >= kVersionWithoutResult && root["alignment"].absent()) {
    const Field engine = root["settings"]["engine"];
    if (!engine_names().contains(engine.text())) throw engine.invalid();
    pair.method = {engine.text(), read_quality(root["settings"]["quality"]), *model, white,
                   findings,      read_assumptions(root["settings"])};
    return document;
  }
  SavedResult result = read_result(root, document);
  result.identity = sha256(bytes);
  result.method.pose = *model;
  result.method.white = white;
  result.method.findings = findings;
  pair.method = result.method;
  for (const Side side : kSides) {
    if (result.found.origin(side) == MaskOrigin::file)
      pair.images[side].mask.saved = result.found.mask(side);
  }
  pair.saved = std::make_shared<const SavedResult>(std::move(result));
  return document;
}

}  // namespace

void write_document(const QString& path, const Document& document,
                    const std::optional<Measures>& measures) {
  const QDir folder = QFileInfo(path).absoluteDir();
  const PairSpec& pair = document.pair;
  QJsonObject settings{{"convention", convention_name(document.convention)},
                       {"overlays", overlays_json(document.overlays)}};
  if (pair.method.pose != PoseModel::affine) settings["pose"] = pose_name(pair.method.pose);
  if (pair.method.findings != kListedFindings) settings["findings"] = pair.method.findings;
  if (const auto& [white, guessed] = pair.method.white; white > 0) {
    settings["white"] = white;
    settings["white_guessed"] = guessed;
  }
  if (!pair.saved) {
    settings["engine"] = pair.method.engine;
    settings["quality"] = quality_name(pair.method.quality_given());
    add_assumptions(settings, pair.method.assumptions);
  }
  QJsonObject root{{"format", kFormatName},
                   {"version", version_for(document)},
                   {"source", input_json(document, Side::source, folder)},
                   {"target", input_json(document, Side::target, folder)},
                   {"settings", settings},
                   {"corrections", corrections_json(pair.corrections)},
                   {"notes", document.notes}};
  if (!document.annotations.empty()) root["annotations"] = annotations_json(document.annotations);
  if (!document.finding_edits.empty())
    root["finding_edits"] = finding_edits_json(document.finding_edits);
  if (pair.saved) add_result(root, *pair.saved);
  if (measures) root["measures"] = to_json(*measures);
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
  const ImageSpec& image = document.pair.images[side];
  if (!image.on_disk()) return InputState::unchanged;
  if (!QFileInfo(image.path).isFile()) return InputState::missing;
  return sha256_of_file(image.path) == document.sha256[side] ? InputState::unchanged
                                                             : InputState::changed;
}

QString input_complaint(const QString& path, const Document& document, Side side,
                        InputState state) {
  return QString(state == InputState::missing
                     ? "The %1 of “%2” is no longer at “%3”."
                     : "The %1 of “%2” has changed: “%3” is not the image that was saved.")
      .arg(side_name(side), QFileInfo(path).fileName(), document.pair.images[side].path);
}

}  // namespace ads
