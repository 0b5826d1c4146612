#pragma once

#include "core/align/shared_view.h"
#include "core/geometry/spline_fit.h"

namespace ads {

// Pulls the source's edges onto the target's, to a fraction of a pixel. It compares the directions
// of edges and not their colours, contrast or sign, so appearance does not leak into shape.
class EdgeCue {
 public:
  // `object` is the source's mask in the view. `blur`, in its pixels, sets the cue's reach.
  EdgeCue(const SharedView& view, const cv::Mat1b& object, double blur);

  struct Reading {
    // One Gauss-Newton step. A place weighs by how well the edges around it already agree.
    std::vector<Constraint> constraints;
    double agreement = 0;  // 1 for the same edges, and about 0 for unrelated ones.
    double seen = 0;       // The share of the object that the target can show.
  };

  Reading read(const Warp& within_view) const;

 private:
  int shrink_;
  cv::Mat3f source_;
  cv::Mat1b object_;
  cv::Mat1b target_seen_;
  cv::Mat2f target_edges_;
};

}  // namespace ads
