#pragma once

#include <functional>

#include "core/align/confidence.h"
#include "core/geometry/affine_fit.h"
#include "core/segment/object_finder.h"

namespace ads {

// For a warp and its pose; all but the edges, the rotation and the pose's chance.
Evidence evidence_for(const std::function<Point(Point)>& source_from_target, const Affine& pose,
                      const BySide<ObjectView>& views, const std::vector<Match>& matches);

// See Evidence::likeness and Evidence::kind.
double class_likeness(const BySide<ObjectView>& views);
double kind_likeness(const BySide<ObjectView>& views);

}  // namespace ads
