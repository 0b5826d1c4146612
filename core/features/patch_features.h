#pragma once

#include <memory>

#include "core/base/content_cache.h"
#include "core/features/crop.h"
#include "core/features/patch_network.h"
#include "core/image/image.h"

namespace ads {

// What the network makes of one crop of an image.
struct PatchFeatures {
  Crop crop;
  cv::Mat3b rgb;                   // The crop's pixels.
  cv::Mat1f class_token;           // Of unit length.
  cv::Mat1f tokens;                // A row of unit length for each patch, row by row.
  cv::Mat1f object_logits;         // In cells that span the crop.
  cv::Mat1f rotation_logits = {};  // See Patches.

  // The patch's centre, in the image.
  Point place(int patch) const;
  // A column with the mean of `values`, which span the crop at any resolution, over each patch.
  cv::Mat1f by_patch(const cv::Mat1f& values) const;
  // The mean token under a column of weights, of unit length.
  cv::Mat1f mean_token(const cv::Mat1f& weights) const;
  size_t bytes() const;
};

// An image with what sums up its content, which is slow to work out for a large one.
struct KeyedImage {
  const Image& image;
  size_t key = content_key(image.rgb);

  Crop scene(double patches) const { return crop_of(bounds_of(image.size()), patches); }
};

// The first stage: images to features. Results are kept under the pixels and crop that gave them.
class FeatureExtractor {
 public:
  explicit FeatureExtractor(std::unique_ptr<PatchNetwork> network) : network_(std::move(network)) {}

  std::shared_ptr<const PatchFeatures> extract(const KeyedImage& image, const Crop& crop,
                                               Framing framing, const std::stop_token& stop);
  // See PatchNetwork. The rows have unit length, and are not kept.
  cv::Mat1f surface_tokens(const cv::Mat3b& rgb, const std::stop_token& stop);

 private:
  std::unique_ptr<PatchNetwork> network_;
  ContentCache<PatchFeatures> cache_{128};
};

}  // namespace ads
