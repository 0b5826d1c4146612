#include "core/align/alignment.h"

#include <array>

#include "core/base/stopwatch.h"
#include "core/image/resample.h"

namespace ads {
namespace {

bool is_blank(const Image& image) {
  constexpr int kLeastSide = 8;
  constexpr double kLeastContrast = 4;
  if (std::min(image.rgb.cols, image.rgb.rows) < kLeastSide) return true;
  // At a small size, so that a sensor's noise does not count as content.
  const cv::Mat small = resized(image.rgb, reduced(image.size(), 128));
  return cv::norm(cv::abs(cv::Mat3f(small) - cv::mean(small)), cv::NORM_INF) < kLeastContrast;
}

}  // namespace

QString origin_name(MaskOrigin origin) {
  constexpr std::array kNames{"file", "alpha", "automatic", "whole_image", "painted"};
  return kNames.at(static_cast<size_t>(origin));
}

QString origin_name(WarpOrigin origin) {
  return std::array{"fitted", "regressed", "none"}.at(static_cast<size_t>(origin));
}

QString quality_name(Quality quality) {
  return quality == Quality::best ? "best" : "fast";
}

std::optional<Quality> quality_named(const QString& name) {
  for (const Quality quality : {Quality::fast, Quality::best}) {
    if (name == quality_name(quality)) return quality;
  }
  return std::nullopt;
}

Alignment align(Engine& engine, const Inputs& inputs, const Control& control,
                const std::optional<cv::Rect2d>& source_box,
                const std::optional<cv::Rect2d>& target_box, Quality quality) {
  const Stopwatch watch;
  const Image& source = inputs.source.image;
  const Image& target = inputs.target.image;

  Guidance guidance{inputs.source_mask, source_box, target_box, quality};
  MaskOrigin origin = guidance.source_mask ? MaskOrigin::file : MaskOrigin::automatic;
  if (!guidance.source_mask) {
    guidance.source_mask = opaque_part(source);
    if (guidance.source_mask) origin = MaskOrigin::alpha;
  }

  Estimate estimate = is_blank(source) || is_blank(target)
                          ? Estimate{.doubts = {Doubt::blank_image}}
                          : engine.estimate(source, target, guidance, control);
  Mask mask = guidance.source_mask.value_or(estimate.source_mask);
  if (mask.empty()) {
    mask = Mask::whole(source.size());
    origin = MaskOrigin::whole_image;
    estimate.doubts.insert(Doubt::no_object_found);
  }
  return {.engine = engine.info(),
          .source_from_target =
              estimate.source_from_target.value_or(Warp{stretching(source.size(), target.size())}),
          .warp_origin = estimate.source_from_target ? estimate.origin : WarpOrigin::none,
          .source_mask = std::move(mask),
          .mask_origin = origin,
          .target_mask = estimate.target_mask,
          .confidence = estimate.confidence,
          .doubts = estimate.doubts,
          .corrected = source_box || target_box,
          .seconds = watch.seconds(),
          .quality = quality};
}

}  // namespace ads
