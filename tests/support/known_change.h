#pragma once

#include <array>

#include "core/geometry/affine.h"

// Real objects with one known change of colour or of shape.
namespace ads::test {

struct PhotographedObject {
  cv::Mat3b rgb;
  cv::Mat1b object;
  cv::Mat1b changed = {};  // The part that has been changed, if any.
};

struct NamedPaint {
  const char* name;
  std::array<uchar, 3> rgb;
};

inline constexpr std::array<NamedPaint, 10> kPaints{{{"red", {200, 30, 35}},
                                                     {"orange", {240, 130, 25}},
                                                     {"yellow", {235, 215, 45}},
                                                     {"green", {45, 150, 60}},
                                                     {"blue", {40, 85, 200}},
                                                     {"purple", {125, 50, 170}},
                                                     {"pink", {245, 140, 185}},
                                                     {"brown", {115, 70, 35}},
                                                     {"black", {28, 28, 30}},
                                                     {"white", {238, 238, 235}}}};

// What lies beyond a straight cut across an object.
struct ObjectEnd {
  Point joint;  // The middle of the cut.
  Point outwards;
  cv::Mat1b pixels;
};

// One of the two ends of the object's long axis, with that share of its area.
ObjectEnd random_end(const cv::Mat1b& object, double share, cv::RNG& random);

// The surface keeps its shading and its grain.
PhotographedObject repainted(const PhotographedObject& photo, const cv::Mat1b& where,
                             const NamedPaint& paint);

// The end is resized and turned clockwise about its joint, and stays joined to the rest.
PhotographedObject reshaped(const PhotographedObject& photo, const ObjectEnd& end, double scale,
                            double degrees);

// With a border, so that a part can grow.
PhotographedObject with_room(const PhotographedObject& photo);

// Before a `background` that is out of focus, or before its own if that is empty. The light, the
// size, the angle and the noise are others.
PhotographedObject shot_elsewhere(const PhotographedObject& photo, const cv::Mat3b& background,
                                  cv::RNG& random);

}  // namespace ads::test
