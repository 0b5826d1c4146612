#pragma once

#include <tuple>

#include "core/geometry/affine.h"

namespace ads {

// An object close up, with all that a rough fit needs, so that one can do without the image and the
// network. It is small enough to keep for every image of a folder.
struct Descriptor {
  cv::Size image = {};
  Affine image_from_picture = {};
  cv::Mat3b picture = {};
  cv::Mat1b object = {};  // At the picture's size; never all 0.
  cv::Size grid = {};     // Of the patches, which span the picture.
  cv::Mat1f class_token = {};
  cv::Mat_<schar> tokens = {};  // A row per patch. Only its direction counts.
  cv::Mat1f rotation_logits = {};

  auto fields() {
    return std::tie(image, image_from_picture, picture, object, grid, class_token, tokens,
                    rotation_logits);
  }
};

// Which descriptors of an object are wanted: one as it stands, or eight. Those are that one, its
// three quarter turns, and the mirror images of the four.
enum class Views { upright, all_round };

}  // namespace ads
