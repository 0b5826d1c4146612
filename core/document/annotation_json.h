#pragma once

#include "core/figure/annotation.h"
#include "core/figure/finding_edits.h"
#include "core/figure/overlays.h"
#include "core/store/json_fields.h"

namespace ads {

QJsonObject overlays_json(const Overlays& overlays);
Overlays read_overlays(const Field& field);

// Each is {"panel": "deform", "tail": [x, y], "tip": [x, y], "text": "…"}; a label has no tip.
QJsonArray annotations_json(const Annotations& annotations);
// None where the field is absent. Throws an Error that names a damaged field.
Annotations read_annotations(const Field& field);

// Each has the finding's "kind", "box" and any "colours", and what the user has changed.
QJsonArray finding_edits_json(const FindingEdits& edits);
FindingEdits read_finding_edits(const Field& field);  // Likewise.
QString edits_checksum(const FindingEdits& edits);    // Empty for none.

}  // namespace ads
