#pragma once

#include <QDir>

#include "core/document/review.h"
#include "core/store/json_fields.h"

namespace ads {

// Paths are relative to `folder`. None is null.
QJsonValue choices_json(const std::optional<RowChoices>& choices, const QDir& folder);
std::optional<RowChoices> read_choices(const Field& field, const QDir& folder);

QJsonValue marking_json(const RowMarking& marking);
RowMarking read_marking(const Field& field);

// Without the row.
QJsonObject reviewed_result_json(const ReviewedResult& kept);
ReviewedResult read_reviewed_result(const Field& field);

}  // namespace ads
