#pragma once

#include "core/align/refine/halfway.h"
#include "core/features/crop.h"

namespace ads {

// A mask, and the part of its image that was looked at to find it.
struct Silhouette {
  Mask mask;
  Crop crop;
};

// Pulls two silhouettes onto each other, each point across the outline and not along it. Where an
// outline only follows the edge of an image or a crop, or lies beyond the other's, it says nothing.
class OutlineCue {
 public:
  // Only outlines on or near the `objects` count, so what the user has left out does not pull.
  // They are traced at `resolution` pixels for each unit of the frame.
  OutlineCue(const BySide<Silhouette>& silhouettes, const BySide<Mask>& objects,
             const HalfwayFrame& frame, double resolution);

  // Points that find no partner within about `reach` weigh little. The weights sum to 1 at most.
  std::vector<Constraint> constraints(const LatticeField& field, double reach) const;

  struct Sample {
    Point place;   // In the posed image.
    Point normal;  // Outwards, of unit length.
  };

  // The silhouettes' IoU under the pose alone, where both images can show them.
  double overlap() const { return overlap_; }

 private:
  double least_count_;  // Of the samples that share the weight.
  double overlap_ = 0;
  BySide<std::vector<Sample>> samples_;
};

}  // namespace ads
