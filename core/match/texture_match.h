#pragma once

#include <optional>
#include <vector>

#include "core/geometry/affine_fit.h"
#include "core/image/mask.h"

namespace ads {

// SIFT features. They match only where two images show the very same surface, but then exactly,
// at any angle and scale.
struct Texture {
  std::vector<Point> points;
  cv::Mat1f descriptors;  // A row of unit length for each point.
  double pixel = 1;       // The size of a pixel of the reduced image in which they were found.

  size_t bytes() const { return descriptors.total() * sizeof(float); }
  Texture within(const Mask& mask) const;
};

// The strongest `count` features of the image, reduced to about `pixels` pixels.
Texture find_texture(const cv::Mat3b& rgb, double pixels, int count);

struct TexturePose {
  Affine source_from_target;
  std::vector<Match> inliers;
};

// The affine, mirrored or not, on which most matches agree; none if too few do to rule out chance.
std::optional<TexturePose> match_texture(const Texture& source, const Texture& target,
                                         double tolerance_in_pixels);

}  // namespace ads
