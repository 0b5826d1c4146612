#pragma once

#include "core/teapot/render.h"
#include "core/teapot/shape_space.h"

namespace ads {

// One picture of the paper's teapot experiment.
struct TeapotTraits {
  double shape = 0;  // Standard deviations along a component.
  double scale = 1;
  double degrees = 0;
  Point place = {};    // The picture spans [-1, 1].
  double blend = 0.5;  // From one solid colour to the other.
  int backdrop = 1;    // Its seed.
};

// From the paper's ranges.
TeapotTraits random_traits(cv::RNG& random);

Rendering render_traits(const ShapeSpace& shapes, int component, const TeapotTraits& traits);

}  // namespace ads
