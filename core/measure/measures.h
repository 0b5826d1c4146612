#pragma once

#include <array>
#include <optional>

#include <QString>

#include "core/geometry/pose.h"

namespace ads {

enum class Measure {
  s,
  sx,
  sy,
  shear,
  theta,
  t,
  tx,
  ty,
  d,
  a,
  mse,
  turn,
  d_full,
  a_light,
  a_surface,
  worst,
  d_view,
  d_shape
};

// New ones go last, as their columns do in a CSV.
inline constexpr std::array kMeasures{
    Measure::s,     Measure::sx,     Measure::sy,     Measure::shear,   Measure::theta,
    Measure::t,     Measure::tx,     Measure::ty,     Measure::d,       Measure::a,
    Measure::mse,   Measure::turn,   Measure::d_full, Measure::a_light, Measure::a_surface,
    Measure::worst, Measure::d_view, Measure::d_shape};

inline constexpr std::array kUncertainMeasures{Measure::turn, Measure::s, Measure::d, Measure::a};

// The half-width within which nine retakes in ten fall, in each measure's own unit.
struct Uncertainty {
  std::array<std::optional<double>, kUncertainMeasures.size()> widths = {};

  // None for another measure, for one without a value, and where a stored row does not say.
  std::optional<double> of(Measure measure) const;
};

// docs/measures.md defines them. The optional ones have no value where none of the object is in the
// target.
struct Measures {
  Pose pose;
  std::optional<double> d = {};
  std::optional<double> a = {};
  double mse = 0;
  double turn = 0;
  std::optional<double> d_full = {};
  std::optional<double> a_light = {};
  std::optional<double> a_surface = {};
  std::optional<double> worst = {};
  std::optional<double> d_view = {};
  std::optional<double> d_shape = {};
  Uncertainty uncertainty = {};
};

// One warp gives both, so switching needs no inference.
struct MeasuresByConvention {
  Measures object;
  Measures paper;

  const Measures& operator[](Convention c) const { return c == Convention::paper ? paper : object; }
};

std::optional<double> value_of(const Measures& measures, Measure measure);

// As JSON, CSV and --max spell it, such as "theta".
QString measure_name(Measure measure);
std::optional<Measure> measure_named(const QString& name);

// One line on what it means.
QString measure_help(Measure measure);

// With its unit and the digits that matter, such as "1.40×" or "+10.0°"; a dash for no value.
QString formatted(Measure measure, std::optional<double> value);

// A value with no digits far below its uncertainty, and that, such as "1.40×" and "±0.04".
struct Reading {
  QString value;
  QString interval = {};  // Empty where it has none.

  QString text() const { return interval.isEmpty() ? value : value + ' ' + interval; }
};
Reading reading_of(const Measures& measures, Measure measure);

// As a CSV and the filter spell a measure's uncertainty, such as "s_pm".
QString uncertainty_name(Measure measure);

// What Align may remove.
enum class PoseModel { affine, perspective };

QString pose_name(PoseModel model);
std::optional<PoseModel> pose_named(const QString& name);

QString convention_name(Convention convention);
std::optional<Convention> convention_named(const QString& name);

}  // namespace ads
