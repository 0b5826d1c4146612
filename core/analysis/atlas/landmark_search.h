#pragma once

#include <vector>

#include <opencv2/core.hpp>

#include "core/geometry/affine.h"

namespace ads {

// Lengths are shares of the object's size.
struct LandmarkSearchOptions {
  // A small patch pins the point, and a large one keeps it from a neighbour that looks the same.
  std::vector<double> patch_radii = {0.03, 0.07};
  double reach = 0.05;
  // A move of this length costs as much as a correlation that is lower by `move_cost`.
  double usual_move = 0.02;
  double move_cost = 0.1;
};

// A picture as the search looks at it.
cv::Mat1f search_picture(const cv::Mat3b& picture, double size);

// What one landmark's surroundings look like, in pictures that have all been given one shape.
class LandmarkPatches {
 public:
  LandmarkPatches(double size, LandmarkSearchOptions options = {});

  void add(const cv::Mat1f& picture, Point place);

  struct Found {
    Point place;
    double confidence = 0;
  };
  // The likeliest place within reach of `expected`. At least one picture has been added.
  Found find(const cv::Mat1f& picture, Point expected) const;

 private:
  double size_;
  LandmarkSearchOptions options_;
  std::vector<cv::Mat1f> patches_;  // By radius: the sum of all, each at one contrast.
};

}  // namespace ads
