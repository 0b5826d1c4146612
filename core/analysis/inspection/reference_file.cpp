#include "core/analysis/inspection/reference_file.h"

#include <bit>

#include <QJsonDocument>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

constexpr auto kReferenceFormat = "ads reference";
constexpr int kReferenceVersion = 1;
constexpr int kWidestToken = 2048;

static_assert(std::endian::native == std::endian::little);

QString array_json(const cv::Mat& values) {
  const cv::Mat packed = values.clone();
  const qsizetype bytes =
      packed.rows * qsizetype{packed.cols} * static_cast<qsizetype>(packed.elemSize());
  return QString::fromLatin1(QByteArray::fromRawData(packed.ptr<char>(), bytes).toBase64());
}

// With `rows` of 0, it has as many as there are.
template <typename Value>
cv::Mat_<Value> read_array(const Field& field, int rows, int columns) {
  const QByteArray bytes = QByteArray::fromBase64(field.text().toLatin1());
  const qsizetype row_bytes = columns * qsizetype{sizeof(Value)};
  if (rows == 0) rows = static_cast<int>(bytes.size() / row_bytes);
  if (rows == 0 || bytes.size() != rows * row_bytes) throw field.invalid();
  cv::Mat_<Value> values(rows, columns);
  std::ranges::copy(bytes, values.template ptr<char>());
  if (!cv::checkRange(values)) throw field.invalid();
  return values;
}

cv::Mat3b read_rgb(const Field& field) {
  return to_image(field.picture(), {}).rgb;
}

size_t read_index(const Field& field, size_t count) {
  return static_cast<size_t>(field.number(0, static_cast<double>(count) - 1));
}

// A byte for each component is a quarter of the size, and changes a cosine by about 0.0002.
QJsonValue patches_json(const PatchModel& model) {
  if (model.empty()) return {};
  QJsonArray bank;
  for (size_t i = 0; i < model.bank.size(); ++i) {
    cv::Mat_<schar> levels(model.bank[i].size());
    for (int row = 0; row < levels.rows; ++row)
      cv::normalize(model.bank[i].row(row), levels.row(row), 127, 0, cv::NORM_INF, CV_8S);
    bank << QJsonObject{{"part", static_cast<int>(model.bank_parts[i])},
                        {"tokens", array_json(levels)}};
  }
  return QJsonObject{{"width", model.mean.cols},
                     {"bank", bank},
                     {"mean", array_json(model.mean)},
                     {"precision", array_json(model.precision)},
                     {"surroundings", model.surroundings}};
}

PatchModel read_patches(const Field& field, size_t parts) {
  if (field.absent()) return {};
  const int width = cvRound(field["width"].number(1, kWidestToken));
  PatchModel model{.bank = {},
                   .bank_parts = {},
                   .mean = read_array<float>(field["mean"], 1, width),
                   .precision = read_array<float>(field["precision"], width, width),
                   .surroundings = field["surroundings"].number(0, 1)};
  for (const Field& one : field["bank"].items()) {
    cv::Mat1f& tokens = model.bank.emplace_back(read_array<schar>(one["tokens"], 0, width));
    for (int row = 0; row < tokens.rows; ++row) cv::normalize(tokens.row(row), tokens.row(row));
    model.bank_parts.push_back(read_index(one["part"], parts));
  }
  if (model.empty()) throw field["bank"].invalid();
  return model;
}

QJsonObject places_json(const Reference& reference) {
  QJsonArray views;
  for (size_t i = 0; i < reference.place_parts.size(); ++i) {
    views << QJsonObject{{"part", static_cast<int>(reference.place_parts[i])},
                         {"picture", picture_json(to_qimage(reference.places.pictures[i]))}};
  }
  const cv::Vec3d& most_usual = reference.places.most_usual;
  const PlaceSums& sums = reference.places.sums;
  return {{"views", views},
          {"surface_squares", array_json(sums.surface_squares)},
          {"shifts", array_json(sums.shifts)},
          {"shift_squares", array_json(sums.shift_squares)},
          {"most_usual", QJsonArray{most_usual[0], most_usual[1], most_usual[2]}},
          {"worst_squares", sums.worst_squares},
          {"stretch", point_json({sums.stretch[0], sums.stretch[1]})}};
}

void read_places(const Field& field, Reference& reference) {
  const cv::Size grid = reference.frame.grid;
  const cv::Size cells = shift_cells(reference.frame);
  PlaceModel& model = reference.places;
  model.object = reference.frame.object;
  for (const Field& view : field["views"].items()) {
    reference.place_parts.push_back(read_index(view["part"], reference.good.size()));
    if (model.pictures.emplace_back(read_rgb(view["picture"])).size() != grid)
      throw view["picture"].invalid();
  }
  if (model.pictures.empty() || cv::countNonZero(model.object) == 0) throw field.invalid();
  for (int scale = 0; scale < 3; ++scale)
    model.most_usual[scale] = field["most_usual"].items(3)[scale].number(0);
  const Point stretch = field["stretch"].point();
  model.sums = {read_array<cv::Vec3f>(field["surface_squares"], grid.height, grid.width),
                read_array<cv::Vec2f>(field["shifts"], cells.height, cells.width),
                read_array<float>(field["shift_squares"], cells.height, cells.width),
                field["worst_squares"].number(0, HUGE_VAL),
                {stretch.x, stretch.y},
                static_cast<double>(model.pictures.size())};
}

QJsonObject method_json(const Method& method) {
  QJsonObject json{{"engine", method.engine},
                   {"quality", quality_name(method.quality)},
                   {"pose", pose_name(method.pose)},
                   {"white", method.white.value},
                   {"white_guessed", method.white.guessed}};
  add_assumptions(json, method.assumptions);
  return json;
}

Method read_reference_method(const Field& field) {
  const std::optional<PoseModel> pose = pose_named(field["pose"].text());
  if (!pose) throw field["pose"].invalid();
  if (!engine_names().contains(field["engine"].text())) throw field["engine"].invalid();
  return {.engine = field["engine"].text(),
          .quality = read_quality(field["quality"]),
          .pose = *pose,
          .white = {field["white"].number(0, HUGE_VAL), field["white_guessed"].flag()},
          .assumptions = read_assumptions(field)};
}

}  // namespace

QByteArray reference_body(const Reference& reference) {
  QJsonArray good;
  for (const auto& [name, photo, anomaly] : reference.good) {
    good << QJsonObject{
        {"name", name}, {"photo", picture_json(to_qimage(photo))}, {"anomaly", anomaly}};
  }
  QJsonObject tolerances;
  for (const Cue cue : kCues) tolerances[cue_name(cue)] = reference.tolerances[cue].value();
  const QJsonObject exemplar{{"name", reference.exemplar.path},
                             {"picture", picture_json(reference.exemplar.picture)},
                             {"object", mask_json(reference.exemplar.mask.saved)},
                             {"region", mask_json(reference.frame.region)},
                             {"ignored", mask_json(reference.frame.ignored)}};
  return QJsonDocument({{"method", method_json(reference.method)},
                        {"model", reference.model},
                        {"exemplar", exemplar},
                        {"good", good},
                        {"patches", patches_json(reference.patches)},
                        {"places", places_json(reference)},
                        {"tolerances", tolerances},
                        {"either_hand", reference.either_hand},
                        {"warnings", QJsonArray::fromStringList(reference.warnings)}})
      .toJson(QJsonDocument::Compact);
}

Reference read_reference_body(const QByteArray& body) {
  const Field root(QJsonDocument::fromJson(body).object());
  Reference reference;
  reference.method = read_reference_method(root["method"]);
  reference.model = root["model"].text();
  const Field exemplar = root["exemplar"];
  const cv::Mat3b picture = read_rgb(exemplar["picture"]);
  const auto mask = [&](const char* name) {
    return read_saved_mask(exemplar[name], picture.size());
  };
  const Mask object = mask("object");
  if (object.empty()) throw exemplar["object"].invalid();
  reference.exemplar = {.path = exemplar["name"].text(),
                        .picture = to_qimage(picture),
                        .mask = {.saved = object, .automatic = true}};
  reference.frame = frame_around(object, mask("region"), mask("ignored"));
  for (const Field& part : root["good"].items()) {
    reference.good.push_back(
        {part["name"].text(), read_rgb(part["photo"]), part["anomaly"].number(0, HUGE_VAL)});
  }
  reference.patches = read_patches(root["patches"], reference.good.size());
  read_places(root["places"], reference);
  for (const Cue cue : kCues)
    reference.tolerances[cue] = root["tolerances"][cue_name(cue)].number(1e-6);
  reference.either_hand = root["either_hand"].flag();
  for (const Field& warning : root["warnings"].items()) reference.warnings << warning.text();
  return reference;
}

QString reference_checksum(const QByteArray& body) {
  return sha256(body).left(16);
}

QByteArray reference_file_bytes(const ReferenceFile& file) {
  const std::optional<double>& limit = file.limit.by_hand;
  const QJsonObject header{{"format", kReferenceFormat},
                           {"version", kReferenceVersion},
                           {"checksum", reference_checksum(file.body)},
                           {"false_alarms", file.limit.false_alarms},
                           {"limit", limit ? *limit : QJsonValue()}};
  return QJsonDocument(header).toJson(QJsonDocument::Compact) + '\n' + file.body + '\n';
}

ReferenceFile parse_reference_file(const QByteArray& bytes) {
  const qsizetype end = bytes.indexOf('\n');
  const QJsonObject json = QJsonDocument::fromJson(bytes.left(end)).object();
  if (json["format"] != kReferenceFormat) throw Error("it is not a reference");
  const Field header(json);
  if (const double version = header["version"].number(1); version > kReferenceVersion)
    throw Error(QString("it has version %1 of the format, and needs a newer ads").arg(version));
  ReferenceFile file{bytes.mid(end + 1).trimmed(), {header["false_alarms"].number(1e-9, 0.5)}};
  if (!header["limit"].absent()) file.limit.by_hand = header["limit"].number(1e-9, HUGE_VAL);
  if (reference_checksum(file.body) != header["checksum"].text())
    throw Error("it is damaged or cut short");
  return file;
}

bool is_reference_path(const QString& path) {
  return path.endsWith(".ads-reference", Qt::CaseInsensitive);
}

}  // namespace ads
