#pragma once

#include "core/measure/findings/places.h"
#include "core/measure/viewpoint/surface_matches.h"

namespace ads {

// The view's masks, where the pictures bear them out: what only one mask has must look like object
// in its own picture and like background in the other.
BySide<cv::Mat1b> credible_silhouettes(const JoinedView& view);

// Whether both masks follow edges of their pictures `where` is not 0. A mask that ends in the
// middle of a shirt, or at the picture's border, says nothing of a shape.
bool outlines_are_edges(const JoinedView& view, const cv::Mat1b& where);

// Parts that stand out from one silhouette, with nothing like them near on the other. They are
// taken out of `silhouettes`.
std::vector<Finding> take_lone_parts(BySide<cv::Mat1b>& silhouettes,
                                     const GridPlacement& placement);

// Matches all over the target's silhouette, with the source as the pair's similarity lays it. The
// warp is smooth and stops short of a part that has changed much. These go on to the surface's
// matches and the outlines, by the demons method (Thirion, 1998).
std::vector<Match> silhouette_matches(const JoinedPair& pair, const JoinedView& view,
                                      const BySide<cv::Mat1b>& silhouettes,
                                      const SurfaceMatches& surface);

}  // namespace ads
