#pragma once

#include <vector>

#include "core/features/crop.h"
#include "core/image/mask.h"

// From the mask head's `logits`, the log-odds of "object" in coarse cells, to masks.
namespace ads {

cv::Mat1f sigmoid(const cv::Mat1f& logits);

// A connected region that may be an object, with the small pieces near it.
struct ObjectProposal {
  cv::Mat1b region;       // 255 on it, in the logits' cells.
  double prominence = 0;  // By size, belief and place, relative to the first proposal's.

  // As a mask of the image, where the logits span `crop`.
  Mask in_image(const Crop& crop, cv::Size image) const;
};

// The few most prominent proposals, in that order.
std::vector<ObjectProposal> object_proposals(const cv::Mat1f& logits);

// Beyond these log-odds the head is believed whatever the colours say.
constexpr float kSureLogit = 4.5;

// `logits`, with the proposals that do not lie mostly on `expected`, a rough mask in the same
// cells, turned into background.
cv::Mat1f only_expected(const cv::Mat1f& logits, const cv::Mat1b& expected);

// A soft mask at the size of `rgb`. Doubtful pixels side with the colours that the two sides show
// near them, which moves the outline onto the picture's edges.
cv::Mat1b object_mask(const cv::Mat1f& logits, const cv::Mat3b& rgb);

// A mask in a view of an image, as a mask of that image.
Mask mask_in_image(const cv::Mat1b& in_view, const Affine& image_from_view, cv::Size image);

}  // namespace ads
