#include "core/measure/measures.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

struct MeasureEntry {
  const char* name;
  int decimals;
  bool has_sign;
  const char* unit;
  const char* help;
};

const MeasureEntry& entry_of(Measure measure) {
  static constexpr std::array<MeasureEntry, kMeasures.size()> kEntries{{
      {"s", 2, false, "×", "Scale: the target object's area over the source's"},
      {"sx", 2, false, "×", "Scale along the source's x axis"},
      {"sy", 2, false, "×", "Scale along the source's y axis"},
      {"shear", 2, true, "", "Shear: how far the y axis leans once the turn is taken out"},
      {"theta", 1, true, "°", "Rotation of the source's x axis; positive is clockwise"},
      {"t", 3, false, "", "Translation: how far the object moved, relative to the image's size"},
      {"tx", 3, true, "", "Translation to the right"},
      {"ty", 3, true, "", "Translation downwards"},
      {"d", 3, false, "", "Shape: the mean displacement left once the pose is matched"},
      {"a", 4, false, "", "Appearance: the mean squared colour error left on the object"},
      {"mse", 4, false, "", "Plain mean squared error of the unaligned images, for contrast"},
      {"turn", 1, true, "°", "Turn of the object as a whole; positive is clockwise"},
      {"d_full", 3, false, "", "Shape with proportions: what size, turn and place leave"},
      {"a_light", 4, false, "", "The part of the appearance error that other light explains"},
      {"a_surface", 4, false, "", "The appearance error left once the light is matched"},
      {"worst", 1, false, "", "The strongest local difference; from 1 it stands out"},
      {"d_view", 3, false, "", "The part of d that another viewpoint explains"},
      {"d_shape", 3, false, "", "The part of d that is left once the viewpoint is allowed for"},
  }};
  return kEntries.at(static_cast<size_t>(measure));
}

QString with_decimals(Measure measure, double value, int decimals) {
  const MeasureEntry& entry = entry_of(measure);
  const QString digits = QString::number(std::abs(value), 'f', decimals);
  const bool shows_sign = entry.has_sign && digits.toDouble() != 0;
  const char* sign = value < 0 ? "−" : "+";
  return (shows_sign ? sign : "") + digits + entry.unit;
}

template <typename Value, size_t kCount>
std::optional<Value> with_name(const QString& name, const std::array<Value, kCount>& values,
                               QString (*name_of)(Value)) {
  const auto* found = std::ranges::find(values, name, name_of);
  return found == values.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::optional<double> Uncertainty::of(Measure measure) const {
  const size_t index = std::ranges::find(kUncertainMeasures, measure) - kUncertainMeasures.begin();
  return index < widths.size() ? widths.at(index) : std::nullopt;
}

std::optional<double> value_of(const Measures& measures, Measure measure) {
  const Pose& p = measures.pose;
  const std::array<std::optional<double>, kMeasures.size()> values{p.s,
                                                                   p.sx,
                                                                   p.sy,
                                                                   p.shear,
                                                                   p.theta,
                                                                   p.t,
                                                                   p.tx,
                                                                   p.ty,
                                                                   measures.d,
                                                                   measures.a,
                                                                   measures.mse,
                                                                   measures.turn,
                                                                   measures.d_full,
                                                                   measures.a_light,
                                                                   measures.a_surface,
                                                                   measures.worst,
                                                                   measures.d_view,
                                                                   measures.d_shape};
  return values.at(static_cast<size_t>(measure));
}

QString measure_name(Measure measure) {
  return entry_of(measure).name;
}

std::optional<Measure> measure_named(const QString& name) {
  return with_name(name, kMeasures, measure_name);
}

QString measure_help(Measure measure) {
  return entry_of(measure).help;
}

QString formatted(Measure measure, std::optional<double> value) {
  return value ? with_decimals(measure, *value, entry_of(measure).decimals) : "–";
}

Reading reading_of(const Measures& measures, Measure measure) {
  const std::optional<double> value = value_of(measures, measure);
  const std::optional<double> width = measures.uncertainty.of(measure);
  if (!value || !width) return {formatted(measure, value)};
  // The interval is at most 30 of the last digit's steps, and never reads 0.
  constexpr double kMostSteps = 30;
  int decimals = entry_of(measure).decimals;
  while (decimals > 0 && *width * std::pow(10, decimals) > kMostSteps) --decimals;
  return {with_decimals(measure, *value, decimals),
          "±" + QString::number(std::max(*width, std::pow(10, -decimals)), 'f', decimals)};
}

QString uncertainty_name(Measure measure) {
  return measure_name(measure) + "_pm";
}

QString pose_name(PoseModel model) {
  return model == PoseModel::perspective ? "perspective" : "affine";
}

std::optional<PoseModel> pose_named(const QString& name) {
  return with_name(name, std::array{PoseModel::affine, PoseModel::perspective}, pose_name);
}

QString convention_name(Convention convention) {
  return convention == Convention::paper ? "paper" : "object";
}

std::optional<Convention> convention_named(const QString& name) {
  return with_name(name, std::array{Convention::object, Convention::paper}, convention_name);
}

}  // namespace ads
