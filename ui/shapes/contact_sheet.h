#pragma once

#include <QImage>

#include "core/analysis/atlas/propagation.h"

namespace ads {

// Any thread may call these. Where there are no landmarks, their list is empty.

// A specimen in the template's pose, with the outline that is measured and its landmarks, within a
// square of `side`. One that is set aside is shown whole, and one that cannot be read is null.
QImage specimen_tile(const ShapeCollection& collection, size_t specimen,
                     const std::vector<PlacedLandmark>& landmarks, int side);

// What is said under its name, such as "Outlier: 4.2 · mirrored · 3 doubtful".
QString specimen_remark(const ShapeCollection& collection, size_t specimen,
                        const std::vector<PlacedLandmark>& landmarks);

// A PDF with every specimen's tile, the least usual first. Throws Cancelled.
QByteArray contact_sheet(const Runner& runner, const ShapeCollection& collection,
                         const std::optional<PropagatedLandmarks>& landmarks);

}  // namespace ads
