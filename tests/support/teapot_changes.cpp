#include "tests/support/teapot_changes.h"

#include "tests/support/known_pose.h"

namespace ads::test {

TeapotTraits with_change(TeapotTraits from, Change change, const TeapotTraits& other) {
  if (change == Change::shape) from.shape = other.shape;
  if (change == Change::colour) from.blend = other.blend;
  if (change == Change::background) from.backdrop = other.backdrop;
  if (change == Change::pose) {
    from.scale = other.scale;
    from.degrees = other.degrees;
    from.place = other.place;
  }
  return from;
}

Comparison compare_teapots(Engine& engine, const ShapeSpace& shapes, int component,
                           const TeapotTraits& source, const TeapotTraits& target) {
  const Rendering picture = render_traits(shapes, component, source);
  Inputs inputs = inputs_of(picture.rgb, render_traits(shapes, component, target).rgb);
  inputs.source_mask = Mask(picture.mask, picture.mask.size());
  return compare(engine, inputs);
}

}  // namespace ads::test
