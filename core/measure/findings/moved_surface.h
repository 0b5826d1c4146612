#pragma once

#include "core/measure/viewpoint/viewpoint.h"

namespace ads {

// The same grid, under the similarity that most of the viewpoint's matches suit. The source's mask
// stands for both objects.
JoinedView view_in_place(const JoinedPair& pair, const JoinedView& view,
                         const Viewpoint& viewpoint);

// Of one surface that has mostly stayed in place: the viewpoint's matches, and those of any part
// that has been resized or bent further than the warp could follow. What has not stayed is matched
// again at several sizes and angles about where it joins the rest.
std::vector<Match> with_moved_parts(const JoinedPair& pair, const JoinedView& view,
                                    const Viewpoint& viewpoint);

}  // namespace ads
