#pragma once

#include <vector>

#include <QStringList>

#include "core/measure/measures.h"

namespace ads {

// A bound on a measure's absolute value; for a scale, on the larger of it and its inverse.
struct Limit {
  Measure measure;
  double most;
};

// From text such as "d=0.02,a=0.01". Throws an Error that names the faulty part.
std::vector<Limit> parse_limits(const QString& text);

// A sentence for each limit that is exceeded, or whose measure has no value.
QStringList exceeded_limits(const std::vector<Limit>& limits, const Measures& measures);

}  // namespace ads
