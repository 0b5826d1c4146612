#pragma once

#include "core/teapot/mesh.h"

namespace ads {

// The principal components of a fixed family of our teapots. Each was first fitted affinely to the
// mean, so that the components hold no pose.
class ShapeSpace {
 public:
  static constexpr int kComponents = 10;

  ShapeSpace();

  // The mean teapot, moved by `deviations` standard deviations along a component, counted from 1.
  Mesh mesh(int component, double deviations) const;

 private:
  Mesh mean_;
  cv::Mat1d components_;  // A row each: every vertex's move for one standard deviation.
};

}  // namespace ads
