#include "core/segment/selection.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/features/crop.h"
#include "core/image/resample.h"
#include "core/segment/object_mask.h"

namespace ads {

Mask grab_cut(const cv::Mat3b& rgb, cv::Mat1b labels) {
  // GrabCut fits five Gaussians to each side, and draws their first guess from this generator.
  constexpr int kLeastPixels = 50;
  const int within = cv::countNonZero(labels & 1);
  if (std::min(within, static_cast<int>(labels.total()) - within) >= kLeastPixels) {
    cv::theRNG() = cv::RNG(1);
    cv::Mat background;
    cv::Mat foreground;
    cv::grabCut(resized(rgb, labels.size()), labels, {}, background, foreground, 2,
                cv::GC_INIT_WITH_MASK);
  }
  cv::Mat1b object((labels & 1) * 255);
  cv::GaussianBlur(object, object, {}, 0.8);
  return {object, rgb.size()};
}

Selection select_by_colour(const cv::Mat3b& rgb, const Prompt& prompt) {
  constexpr int kSide = 200;       // In pixels. GrabCut's time grows with their number.
  constexpr double kReach = 0.25;  // From a click without a box, as a share of the image.
  const Point reach = Point(1, 1) * kReach * std::max(rgb.cols, rgb.rows);
  cv::Rect2d box = prompt.box.value_or(cv::Rect2d());
  for (const auto& [at, adds] : prompt.clicks) {
    if (adds && !prompt.box) box |= cv::Rect2d(at - reach, at + reach);
  }
  box = box.empty() ? bounds_of(rgb.size()) : box & bounds_of(rgb.size());

  const cv::Rect2d seen = with_margin(box, rgb.size());
  const cv::Size size = reduced({cvCeil(seen.width), cvCeil(seen.height)}, kSide);
  const Affine image_from_view = box_from_pixels(seen, size);
  const Affine view_from_image = image_from_view.inverse();
  cv::Mat1b labels(size, cv::GC_BGD);
  labels.setTo(cv::GC_PR_FGD,
               Mask::of_box(transformed_box(view_from_image, box), size).at_image_size());
  for (const auto& [at, adds] : prompt.clicks) {
    cv::circle(labels, view_from_image(at), 4, adds ? cv::GC_FGD : cv::GC_BGD, cv::FILLED);
  }
  const Mask mask = mask_in_image(grab_cut(resample(rgb, image_from_view, size), labels).pixels(),
                                  image_from_view, rgb.size());
  return {mask.empty() ? Mask::of_box(box, rgb.size()) : mask, "grabcut"};
}

}  // namespace ads
