#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "core/measure/comparison.h"

namespace ads {

// What `compare --json` prints; docs/formats.md describes it.
QJsonObject to_json(const Comparison& comparison, Convention convention);

QJsonArray to_json(const std::vector<Finding>& findings);
QJsonObject to_json(const Measures& measures);
QJsonObject to_json(const Uncertainty& uncertainty);
QJsonObject to_json(const Warp& source_from_target);

// Null for no value.
QJsonValue to_json(std::optional<double> value);

}  // namespace ads
