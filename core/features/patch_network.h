#pragma once

#include <stop_token>
#include <string>

#include <opencv2/core.hpp>

namespace ads {

constexpr int kPatchSide = 14;
// The mask head predicts this many cells along each side of a patch.
constexpr int kMaskCellsPerPatch = 4;
constexpr int kQuarterTurns = 4;
// The rotation head's logits are averaged by each patch's share of the object, plus this.
constexpr double kBackgroundInRotation = 0.1;

// How a picture frames its object: among whatever else the photograph shows, or filling it.
enum class Framing { scene, close_up };

// What the network sees in a picture.
struct Patches {
  cv::Size grid;
  cv::Mat1f class_token;    // It sums up the picture: one row.
  cv::Mat1f tokens;         // A row per patch, row by row.
  cv::Mat1f object_logits;  // The log-odds of "object", in cells that span the picture.
  // A row per patch: the logits of the picture being turned clockwise by each number of quarters.
  // Empty for features without a rotation head.
  cv::Mat1f rotation_logits = {};
};

// DINOv2 with its mask heads. This interface keeps LibTorch out of the engine.
class PatchNetwork {
 public:
  virtual ~PatchNetwork() = default;

  // The sides of `rgb` are multiples of kPatchSide.
  virtual Patches encode(const cv::Mat3b& rgb, Framing framing, std::stop_token stop) = 0;
  // A row per patch from the blocks that are never tuned, where tokens still tell one surface from
  // another and not only one part of an object from another. Empty if the network has no such.
  virtual cv::Mat1f surface_tokens(const cv::Mat3b&, const std::stop_token&) { return {}; }

  // Such as "cpu" and "bf16".
  virtual std::string device() const = 0;
  virtual std::string precision() const = 0;
};

}  // namespace ads
