#pragma once

#include "core/align/fit/halfway.h"
#include "core/align/fit/term.h"
#include "core/features/crop.h"

namespace ads {

// A mask, and the part of its image that was looked at to find it.
struct Silhouette {
  Mask mask;
  Crop crop;
  bool exact = false;  // See ObjectView.
};

// Pulls each point of two silhouettes to the nearest of the other that faces the same way, as
// iterative closest points does. Where the edge of an image or a crop cuts an object, its outline
// there and the other's beyond it say nothing.
class OutlineTerm {
 public:
  // Only outlines on or near the `objects` count, so what the user has left out does not pull.
  OutlineTerm(const BySide<Silhouette>& silhouettes, const BySide<Mask>& objects,
              const HalfwayFrame& frame);

  // Points that find no partner within about `reach` weigh little, unless both are exact.
  TermValue value(const LatticeField& field, double reach) const;

  struct Sample {
    Point place;        // In the posed image.
    Point normal;       // Outwards, of unit length.
    bool pulls = true;  // Else it is only a partner for the other side's.
  };

 private:
  BySide<std::vector<Sample>> samples_;
  bool exact_;
};

}  // namespace ads
