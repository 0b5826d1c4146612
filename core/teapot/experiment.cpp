#include "core/teapot/experiment.h"

#include "core/teapot/backdrop.h"

namespace ads {

TeapotTraits random_traits(cv::RNG& random) {
  return {.shape = random.uniform(-4.0, 4.0),
          .scale = random.uniform(0.7, 1.3),
          .degrees = random.uniform(-18.0, 18.0),
          .place = {random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4)},
          .blend = random.uniform(0.0, 1.0),
          .backdrop = random.uniform(1, 1 << 30)};
}

Rendering render_traits(const ShapeSpace& shapes, int component, const TeapotTraits& traits) {
  constexpr int kSide = 256;
  // The largest teapot at the furthest place just reaches the picture's edge.
  constexpr double kRadius = 0.13 * kSide;
  const cv::Vec3b colour =
      cv::Vec3d(205, 70, 45) * (1 - traits.blend) + cv::Vec3d(40, 125, 205) * traits.blend;
  cv::RNG random(traits.backdrop);
  return render_teapot(shapes.mesh(component, traits.shape),
                       {.centre = centre_of({kSide, kSide}) + traits.place * (kSide / 2.0),
                        .radius = kRadius * traits.scale,
                        .degrees = traits.degrees,
                        .glaze = colour,
                        .trim = colour},
                       random_backdrop({kSide, kSide}, random));
}

}  // namespace ads
