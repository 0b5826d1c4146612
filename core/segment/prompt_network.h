#pragma once

#include <array>
#include <functional>
#include <stop_token>
#include <vector>

#include <opencv2/core.hpp>

namespace ads {

// An image is stretched to a square of this side. The network was trained at 1024, which takes
// three times as long and outlines no better.
constexpr int kPromptSide = 640;

// What the encoder makes of an image: a row for each square of 16 pixels, row by row.
struct PromptEmbedding {
  cv::Mat1f coarse;
  cv::Mat1f middle;  // The features of its four quarters.
  cv::Mat1f fine;    // Those of each quarter's four quarters.

  size_t bytes() const { return (coarse.total() + middle.total() + fine.total()) * sizeof(float); }
};

struct PromptPoint {
  enum Role { background, object, top_left, bottom_right };
  cv::Point2d at;  // From 0 to 1 across the image.
  Role role = object;
};

struct Proposal {
  cv::Mat1f logits;  // The log-odds of "object", in cells that span the image.
  double score = 0;  // The network's own estimate of its IoU.
};
// The first is for a prompt that leaves no doubt. The others are three readings of one that does,
// such as a part, a larger part and the whole.
using Proposals = std::array<Proposal, 4>;

// Segment Anything 2.1. This interface keeps LibTorch out of the rest.
class PromptNetwork {
 public:
  virtual ~PromptNetwork() = default;

  // The square's side is a multiple of 32. It takes about a second, and tells `progress` the share
  // that is done.
  virtual PromptEmbedding encode(const cv::Mat3b& square,
                                 const std::function<void(double)>& progress,
                                 std::stop_token stop) = 0;
  // Takes a fiftieth of that.
  virtual Proposals decode(const PromptEmbedding& image,
                           const std::vector<PromptPoint>& prompt) = 0;
};

}  // namespace ads
