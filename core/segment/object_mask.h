#pragma once

#include <vector>

#include "core/features/crop.h"
#include "core/image/mask.h"

// From the mask head's `logits`, the log-odds of "object" in coarse cells, to masks.
namespace ads {

cv::Mat1f sigmoid(const cv::Mat1f& logits);

// A connected thing, with the small pieces near it.
struct Thing {
  cv::Mat1b region;       // 255 on it, in the logits' cells.
  double prominence = 0;  // By size, belief and place, relative to the first thing's.

  // As a mask of the image, where the logits span `crop`.
  Mask in_image(const Crop& crop, cv::Size image) const;
};

// The few most prominent things, in that order.
std::vector<Thing> find_things(const cv::Mat1f& logits);

struct MaskOptions {
  // A thing is kept if this share of it, or of the expected mask, lies on the other.
  double least_shared = 0.4;
  float sure = 4.5;  // Beyond these log-odds the head is believed whatever the colours say.
  // The log-odds that neighbours of a pixel's colour can add, and that its colour's share of the
  // two sides can, as a factor and at most.
  float neighbour_pull = 5;
  float palette_pull = 0.6;
  float palette_limit = 5;
  float colour_spread = 14;  // Neighbours this far apart, in summed grey levels, weigh 1/e.
};

// A soft mask at the size of `rgb`, of the things that lie mostly on `expected`, a rough mask at
// any resolution. Doubtful pixels side with the colours that the two sides show near them, which
// moves the outline onto the picture's edges.
cv::Mat1b object_mask(const cv::Mat1f& logits, const cv::Mat3b& rgb, const cv::Mat1b& expected,
                      const MaskOptions& options);

// A mask in a view of an image, as a mask of that image.
Mask mask_in_image(const cv::Mat1b& in_view, const Affine& image_from_view, cv::Size image);

}  // namespace ads
