#pragma once

#include "core/measure/appearance/colour_names.h"
#include "core/measure/appearance/light.h"
#include "core/measure/findings/places.h"

namespace ads {

// Areas are shares of the object, and lengths are shares of its size.
struct ColourOptions {
  // Where both pictures show one surface, the same places can be compared. Else they only roughly
  // correspond, and a colour must have become more or less common on the whole object.
  bool same_places = false;
  double least_area = 0.06;  // For a vivid colour. A duller change must be up to five times larger.
  double least_width = 0.03;
  Shading shading = {};
  double rim = 0.02;  // By which a mask may be off.
};

struct Recolouring {
  std::vector<Finding> findings;
  cv::Mat1b changed;  // On the view's grid.
};

// The regions that have another colour, both as they are shown and once the source has `light`.
Recolouring colour_changes(const JoinedView& view, const Light& light,
                           const GridPlacement& placement, const ColourOptions& options);

}  // namespace ads
