#pragma once

#include "core/geometry/spline_fit.h"

namespace ads {

// Pulls the source's silhouette onto the target's, each point across the outline and not along it.
class OutlineCue {
 public:
  // Soft masks in a shared view. Where an outline only follows the edge of the view or of
  // `target_seen`, it says nothing.
  OutlineCue(const cv::Mat1b& source, const cv::Mat1b& target, const cv::Mat1b& target_seen);

  // Points that find no partner within about `reach` pixels weigh little. The weights sum to 1 at
  // most.
  std::vector<Constraint> read(const Warp& within_view, double reach) const;

  struct Sample {
    Point place;
    Point normal;  // Outwards, of unit length.
  };

 private:
  std::vector<Sample> source_;
  std::vector<Sample> target_;
};

}  // namespace ads
