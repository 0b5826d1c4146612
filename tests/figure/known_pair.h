#pragma once

#include "core/image/resample.h"
#include "core/measure/comparison.h"
#include "tests/support/fixtures.h"

namespace ads::test {

// Turns by 12°, enlarges and moves a 320×240 picture, and bends it a little.
inline Warp known_warp() {
  const std::vector<Point> knots = lattice({60, 40, 200, 160}, {3, 3});
  std::vector<Point> moved = knots;
  moved[4] += Point(7, -5);
  const Affine forward = translation({10, 4}) * about({160, 120}, rotation(12) * scaling(1.2, 1.2));
  return {forward.inverse(), Spline(SplineBasis(knots), moved)};
}

// A teapot, the same through known_warp() in another glaze, and the perfect alignment of the two.
inline std::pair<Inputs, Alignment> known_pair() {
  const Rendering source = teapot_picture({.centre = {160, 125}, .radius = 55});
  const Rendering glazed =
      teapot_picture({.centre = {160, 125}, .radius = 55, .glaze = {90, 90, 160}}, {320, 240}, 2);
  const cv::Size size = source.rgb.size();
  const Warp warp = known_warp();
  const cv::Mat2f points = source_points(warp, {}, size);
  Alignment alignment;
  alignment.engine = {"scripted"};
  alignment.source_from_target = warp;
  alignment.source_mask = Mask(source.mask, size);
  alignment.target_mask = Mask(resample(source.mask, points, warp.affine.linear), size);
  alignment.confidence = 0.9;
  return {{{"photos/source.png", {source.rgb}},
           {"photos/target.png", {resample(glazed.rgb, points, warp.affine.linear)}}},
          alignment};
}

inline Comparison known_comparison() {
  const auto [inputs, alignment] = known_pair();
  return explain(inputs, alignment);
}

}  // namespace ads::test
