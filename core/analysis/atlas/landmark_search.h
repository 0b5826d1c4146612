#pragma once

#include <array>

#include "core/analysis/atlas/edge_picture.h"

// Landmarks are refined on pictures that have all been given the template's shape. Points are in
// the template's pixels, where the object has `size`.
namespace ads {

// A picture as the search looks at it.
EdgePicture search_picture(const cv::Mat3b& picture, double size);

// What a picture says of where one landmark lies.
struct LandmarkEvidence {
  // The mean and the covariance of its move from where it was expected, in shares of the size. On
  // an outline the covariance is long, since the point might lie anywhere along that.
  Point move = {};
  cv::Matx22d covariance = {};
  double correlation = 0;

  // Where a person has placed it.
  static LandmarkEvidence known(Point move);
  // The greater standard deviation, as a share of what it was before the picture was looked at.
  double uncertainty() const;
};

// What one landmark's surroundings look like.
class LandmarkPatches {
 public:
  void add(const EdgePicture& picture, Point place);
  // Without any patch, it says nothing.
  LandmarkEvidence find(const EdgePicture& picture, Point expected) const;

 private:
  std::array<cv::Mat3f, 2> patches_;  // By radius: the sum of all, each at one contrast.
};

// The places that suit all the evidence, if landmarks near each other move alike: the posterior
// mean of a Gaussian process. So one on a corner leads those that could slide along an edge beside
// it.
std::vector<Point> refined_together(std::vector<Point> expected,
                                    const std::vector<LandmarkEvidence>& evidence, double size);

}  // namespace ads
