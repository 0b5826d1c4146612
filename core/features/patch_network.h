#pragma once

#include <stop_token>
#include <string>

#include <opencv2/core.hpp>

namespace ads {

constexpr int kPatchSide = 14;
// The mask head predicts this many cells along each side of a patch.
constexpr int kMaskCellsPerPatch = 4;

// How a picture frames its object: among whatever else the photograph shows, or filling it.
enum class Framing { scene, close_up };

// What the network sees in a picture.
struct Patches {
  cv::Size grid;
  cv::Mat1f class_token;    // It sums up the picture: one row.
  cv::Mat1f tokens;         // A row per patch, row by row.
  cv::Mat1f object_logits;  // The log-odds of "object", in cells that span the picture.
};

// DINOv2 with its mask heads. This interface keeps LibTorch out of the engine.
class PatchNetwork {
 public:
  virtual ~PatchNetwork() = default;

  // The sides of `rgb` are multiples of kPatchSide.
  virtual Patches look(const cv::Mat3b& rgb, Framing framing, std::stop_token stop) = 0;

  // Such as "cpu" and "bf16".
  virtual std::string device() const = 0;
  virtual std::string precision() const = 0;
};

}  // namespace ads
