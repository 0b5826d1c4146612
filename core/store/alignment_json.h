#pragma once

#include "core/correct/corrections.h"
#include "core/store/json_fields.h"

namespace ads {

// Reading gives back exactly what was written, to the last bit of every number.
QJsonObject alignment_json(const Alignment& alignment);
Alignment read_alignment(const Field& field, const BySide<cv::Size>& sizes);

Warp read_warp(const Field& field);

// Absent is fast.
Quality read_quality(const Field& field);

// As fields of the object, which the usual ones leave out.
void add_assumptions(QJsonObject& object, const Assumptions& assumptions);
Assumptions read_assumptions(const Field& parent);

// Null for an empty mask.
QJsonValue mask_json(const Mask& mask);
Mask read_saved_mask(const Field& field, cv::Size image);

QJsonObject corrections_json(const Corrections& corrections);
Corrections read_corrections(const Field& field, const BySide<cv::Size>& sizes);

}  // namespace ads
