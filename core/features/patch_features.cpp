#include "core/features/patch_features.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {

Point PatchFeatures::place(int patch) const {
  return crop.image_from_grid()(cv::Point(patch % crop.grid.width, patch / crop.grid.width));
}

cv::Mat1f PatchFeatures::by_patch(const cv::Mat1f& values) const {
  cv::Mat1f means;
  cv::resize(values, means, crop.grid, 0, 0, cv::INTER_AREA);
  return means.reshape(1, crop.grid.area());
}

cv::Mat1f PatchFeatures::mean_token(const cv::Mat1f& weights) const {
  cv::Mat1f mean;
  cv::normalize((weights.t() + 1e-4) * tokens, mean);
  return mean;
}

size_t PatchFeatures::bytes() const {
  return (tokens.total() + object_logits.total()) * sizeof(float) + 3 * rgb.total();
}

std::shared_ptr<const PatchFeatures> FeatureExtractor::extract(const KeyedImage& image,
                                                               const Crop& crop, Framing framing,
                                                               const std::stop_token& stop) {
  const auto& [m, offset] = crop.image_from_crop;
  const size_t key = qHashMulti(image.key, crop.grid.width, crop.grid.height, m(0, 0), m(0, 1),
                                m(1, 0), m(1, 1), offset.x, offset.y, static_cast<int>(framing));
  return cache_.get(key, [&] {
    const cv::Mat3b rgb = resample(image.image.rgb, crop.image_from_crop, crop.size());
    Patches patches = network_->encode(rgb, framing, stop);
    cv::normalize(patches.class_token, patches.class_token);
    for (int i = 0; i < patches.tokens.rows; ++i)
      cv::normalize(patches.tokens.row(i), patches.tokens.row(i));
    return PatchFeatures{crop,
                         rgb,
                         patches.class_token,
                         patches.tokens,
                         patches.object_logits,
                         patches.rotation_logits};
  });
}

cv::Mat1f FeatureExtractor::surface_tokens(const cv::Mat3b& rgb, const std::stop_token& stop) {
  cv::Mat1f tokens = network_->surface_tokens(rgb, stop);
  for (int i = 0; i < tokens.rows; ++i) cv::normalize(tokens.row(i), tokens.row(i));
  return tokens;
}

}  // namespace ads
