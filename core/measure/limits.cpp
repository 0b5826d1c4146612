#include "core/measure/limits.h"

#include <cmath>

#include "core/base/error.h"

namespace ads {
namespace {

bool is_scale(Measure measure) {
  return measure == Measure::s || measure == Measure::sx || measure == Measure::sy;
}

}  // namespace

std::vector<Limit> parse_limits(const QString& text) {
  std::vector<Limit> limits;
  for (const QString& part : text.split(',')) {
    const std::optional<Measure> measure =
        measure_named(part.section('=', 0, 0).trimmed().toLower());
    bool numeric = false;
    const double most = part.section('=', 1).toDouble(&numeric);
    if (!measure || !numeric || !std::isfinite(most) || most < 0) {
      QStringList names;
      for (const Measure known : kMeasures) names << measure_name(known);
      throw Error(QString("“%1” is not a limit. Write one as d=0.02, with a decimal point, for any "
                          "of %2.")
                      .arg(part, names.join(", ")));
    }
    if (is_scale(*measure) && most < 1) {
      throw Error(QString("No result can meet “%1”: a scale's limit is a factor of 1 or more, such "
                          "as 1.1 for 10% either way.")
                      .arg(part));
    }
    limits.push_back({*measure, most});
  }
  return limits;
}

QStringList exceeded_limits(const std::vector<Limit>& limits, const Measures& measures) {
  QStringList faults;
  for (const auto& [measure, most] : limits) {
    const std::optional<double> value = value_of(measures, measure);
    if (!value) {
      faults << measure_name(measure) + " has no value.";
    } else if ((is_scale(measure) ? std::max(*value, 1 / *value) : std::abs(*value)) > most) {
      faults << QString("%1 is %2, beyond its limit of %3.")
                    .arg(measure_name(measure))
                    .arg(*value)
                    .arg(most);
    }
  }
  return faults;
}

}  // namespace ads
