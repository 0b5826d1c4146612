#pragma once

#include "core/document/json_fields.h"
#include "core/figure/annotation.h"

namespace ads {

// Each is {"panel": "deform", "tail": [x, y], "tip": [x, y], "text": "…"}; a label has no tip.
QJsonArray annotations_json(const Annotations& annotations);
// None where the field is absent. Throws an Error that names a damaged field.
Annotations read_annotations(const Field& field);

}  // namespace ads
