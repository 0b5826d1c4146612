#include "core/store/alignment_json.h"

#include <cmath>

#include "core/image/image_file.h"
#include "core/measure/result_json.h"

namespace ads {
namespace {

// Fitting a spline takes the cube of these in time.
constexpr size_t kMostKnots = 1000;

constexpr std::array<std::pair<const char*, QString EngineInfo::*>, 8> kEngineFields{{
    {"name", &EngineInfo::name},
    {"model", &EngineInfo::model},
    {"revision", &EngineInfo::revision},
    {"features", &EngineInfo::features},
    {"mask_head", &EngineInfo::mask_head},
    {"regressors", &EngineInfo::regressors},
    {"device", &EngineInfo::device},
    {"precision", &EngineInfo::precision},
}};

template <typename Origin>
Origin read_origin(const Field& field, std::initializer_list<Origin> origins) {
  for (const Origin origin : origins) {
    if (field.text() == origin_name(origin)) return origin;
  }
  throw field.invalid();
}

std::vector<Mask> read_alternatives(const Field& field, cv::Size image) {
  constexpr size_t kMostAlternatives = 100;
  std::vector<Mask> alternatives;
  if (field.absent()) return alternatives;
  for (const Field& item : field.items()) {
    alternatives.push_back(read_saved_mask(item, image));
    if (alternatives.back().empty() || alternatives.size() > kMostAlternatives)
      throw item.invalid();
  }
  return alternatives;
}

}  // namespace

Warp read_warp(const Field& field) {
  const std::vector<Field> rows = field["affine"].items(2);
  const std::vector<Field> x = rows[0].items(3);
  const std::vector<Field> y = rows[1].items(3);
  const Affine affine{{x[0].number(), x[1].number(), y[0].number(), y[1].number()},
                      {x[2].number(), y[2].number()}};
  if (std::abs(affine.determinant()) < 1e-10) throw field["affine"].invalid();

  const Field tps = field["tps"];
  const std::vector<Point> knots = tps["from"].points();
  const std::vector<Point> moved = tps["to"].points();
  if (knots.size() != moved.size() || knots.size() > kMostKnots) throw tps.invalid();
  if (knots.empty()) return {affine};
  try {
    const double aspect = tps["aspect"].absent() ? 1 : tps["aspect"].number(1e-6, 1e6);
    return {affine, Spline(SplineBasis(knots, aspect), moved)};
  } catch (const std::invalid_argument&) {
    throw tps.invalid();
  }
}

Quality read_quality(const Field& field) {
  if (field.absent()) return Quality::fast;
  if (const std::optional<Quality> quality = quality_named(field.text())) return *quality;
  throw field.invalid();
}

void add_assumptions(QJsonObject& object, const Assumptions& assumptions) {
  if (assumptions.whole_picture) object["object"] = assumptions.object_name();
  if (assumptions.no_mirror) object["no_mirror"] = true;
}

Assumptions read_assumptions(const Field& parent) {
  const Field object = parent["object"];
  const Assumptions assumptions{!object.absent() && object.text() != "auto",
                                !parent["no_mirror"].absent() && parent["no_mirror"].flag()};
  if (!object.absent() && object.text() != assumptions.object_name()) throw object.invalid();
  return assumptions;
}

QJsonValue mask_json(const Mask& mask) {
  return mask.empty() ? QJsonValue() : picture_json(to_qimage(mask.pixels()));
}

Mask read_saved_mask(const Field& field, cv::Size image) {
  if (field.absent()) return {};
  return {view_of(field.picture().convertToFormat(QImage::Format_Grayscale8)).clone(), image};
}

QJsonObject alignment_json(const Alignment& alignment) {
  QJsonObject engine;
  for (const auto& [name, member] : kEngineFields) engine[name] = alignment.engine.*member;
  QJsonArray doubts;
  for (const Doubt doubt : alignment.doubts) doubts.append(doubt_name(doubt));
  QJsonObject object{{"engine", engine},
                     {"quality", quality_name(alignment.quality)},
                     {"source_from_target", to_json(alignment.source_from_target)},
                     {"warp", origin_name(alignment.warp_origin)},
                     {"source_mask", mask_json(alignment.source_mask)},
                     {"mask", origin_name(alignment.mask_origin)},
                     {"target_mask", mask_json(alignment.target_mask)},
                     {"target_mask_origin", origin_name(alignment.target_mask_origin)},
                     {"selector", alignment.selector},
                     {"confidence", alignment.confidence},
                     {"doubts", doubts},
                     {"corrected", alignment.corrected},
                     {"seconds", alignment.seconds}};
  add_assumptions(object, alignment.assumptions);
  if (alignment.likeness) object["likeness"] = *alignment.likeness;
  for (const Side side : kSides) {
    QJsonArray alternatives;
    for (const Mask& rival : alignment.alternatives[side]) {
      if (!rival.empty()) alternatives.append(mask_json(rival));
    }
    if (!alternatives.isEmpty()) object[side_name(side) + "_rivals"] = alternatives;
  }
  return object;
}

Alignment read_alignment(const Field& field, const BySide<cv::Size>& sizes) {
  Alignment alignment;
  for (const auto& [name, member] : kEngineFields) {
    const Field entry = field["engine"][name];
    const bool optional = member == &EngineInfo::regressors || member == &EngineInfo::features;
    if (optional && entry.absent()) continue;
    alignment.engine.*member = entry.text();
  }
  alignment.source_from_target = read_warp(field["source_from_target"]);
  if (!field["warp"].absent()) {
    alignment.warp_origin =
        read_origin(field["warp"], {WarpOrigin::fitted, WarpOrigin::regressed, WarpOrigin::none});
  }
  alignment.source_mask = read_saved_mask(field["source_mask"], sizes.source);
  if (alignment.source_mask.empty()) throw field["source_mask"].invalid();
  const std::initializer_list<MaskOrigin> origins{
      MaskOrigin::file,    MaskOrigin::alpha, MaskOrigin::automatic, MaskOrigin::whole_image,
      MaskOrigin::painted, MaskOrigin::box,   MaskOrigin::point};
  alignment.mask_origin = read_origin(field["mask"], origins);
  if (const Field origin = field["target_mask_origin"]; !origin.absent())
    alignment.target_mask_origin = read_origin(origin, origins);
  if (!field["selector"].absent()) alignment.selector = field["selector"].text();
  alignment.target_mask = read_saved_mask(field["target_mask"], sizes.target);
  if (alignment.target_mask.empty() && alignment.target_mask_origin != MaskOrigin::automatic)
    throw field["target_mask"].invalid();
  alignment.confidence = field["confidence"].number(0, 1);
  for (const Field& item : field["doubts"].items()) {
    const std::optional<Doubt> doubt = doubt_named(item.text());
    if (!doubt) throw item.invalid();
    alignment.doubts.insert(*doubt);
  }
  if (!field["likeness"].absent()) alignment.likeness = field["likeness"].number();
  alignment.corrected = field["corrected"].flag();
  alignment.seconds = field["seconds"].number(0);
  alignment.quality = read_quality(field["quality"]);
  alignment.assumptions = read_assumptions(field);
  for (const Side side : kSides)
    alignment.alternatives[side] =
        read_alternatives(field[side_name(side) + "_rivals"], sizes[side]);
  return alignment;
}

QJsonObject corrections_json(const Corrections& corrections) {
  QJsonArray strokes;
  for (const BrushStroke& stroke : corrections.strokes) {
    QJsonArray points;
    for (const Point& p : stroke.points) points.append(point_json(p));
    strokes.append(QJsonObject{{"points", points},
                               {"radius", stroke.radius},
                               {"adds", stroke.adds},
                               {"side", side_name(stroke.side)}});
  }
  QJsonArray landmarks;
  for (const auto& [source, target] : corrections.landmarks) {
    landmarks.append(QJsonObject{{"source", point_json(source)}, {"target", point_json(target)}});
  }
  QJsonObject object{{"strokes", strokes}, {"landmarks", landmarks}};
  for (const Side side : kSides) {
    const auto& [box, clicks] = corrections.prompts[side];
    QJsonArray marks;
    for (const auto& [at, adds] : clicks)
      marks.append(QJsonObject{{"at", point_json(at)}, {"adds", adds}});
    object[side_name(side) + "_clicks"] = marks;
    object[side_name(side) + "_box"] =
        box ? QJsonArray{box->x, box->y, box->width, box->height} : QJsonValue();
  }
  return object;
}

Corrections read_corrections(const Field& field, const BySide<cv::Size>& sizes) {
  Corrections corrections{sizes};
  for (const Side side : kSides) {
    Prompt& prompt = corrections.prompts[side];
    if (const Field clicks = field[side_name(side) + "_clicks"]; !clicks.absent()) {
      for (const Field& click : clicks.items())
        prompt.clicks.push_back({click["at"].point(), click["adds"].flag()});
      if (prompt.clicks.size() > kMostKnots) throw clicks.invalid();
    }
    const Field box = field[side_name(side) + "_box"];
    if (box.absent()) continue;
    const std::vector<Field> v = box.items(4);
    prompt.box = {v[0].number(), v[1].number(), v[2].number(1), v[3].number(1)};
    if ((*prompt.box & bounds_of(sizes[side])).empty()) throw box.invalid();
  }
  for (const Field& stroke : field["strokes"].items()) {
    const bool on_target =
        !stroke["side"].absent() && stroke["side"].text() == side_name(Side::target);
    corrections.strokes.push_back({stroke["points"].points(), stroke["radius"].number(0),
                                   stroke["adds"].flag(), on_target ? Side::target : Side::source});
  }
  for (const Field& landmark : field["landmarks"].items()) {
    corrections.landmarks.push_back({landmark["source"].point(), landmark["target"].point()});
  }
  if (corrections.landmarks.size() > kMostKnots) throw field["landmarks"].invalid();
  return corrections;
}

}  // namespace ads
