#include "core/evaluate/trial.h"

#include <cmath>

#include <QBuffer>

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

void save_again(LoadedImage& input) {
  constexpr int kQuality = 95;
  QBuffer file;
  to_qimage(input.image.rgb).save(&file, "JPEG", kQuality);
  input.image.rgb = to_image(QImage::fromData(file.data()), input.spec.path).rgb;
}

// At the same size, since a scale is relative to the frame.
cv::Mat shifted_pixels(const cv::Mat& pixels, cv::Point by) {
  cv::Mat result;
  if (pixels.empty()) return result;
  cv::copyMakeBorder(pixels, result, by.y, 0, by.x, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  return result(cv::Rect({}, pixels.size())).clone();
}

void shift_side(Image& image, std::vector<Point>& points, std::optional<cv::Rect2d>& box,
                cv::Point by) {
  image = {shifted_pixels(image.rgb, by), shifted_pixels(image.alpha, by)};
  for (Point& p : points) p += Point(by);
  if (box) *box += Point(by);
}

Mask hull_mask(const std::vector<Point>& keypoints, cv::Size image) {
  std::vector<cv::Point2f> placed;
  for (const Point& p : keypoints) {
    if (!std::isnan(p.x)) placed.emplace_back(p);
  }
  std::vector<cv::Point2f> hull;
  if (!placed.empty()) cv::convexHull(placed, hull);
  Mask mask(filled_polygon({hull.begin(), hull.end()}, image), image);
  if (mask.empty()) throw Error("The source's keypoints enclose nothing, so they make no mask.");
  return mask;
}

}  // namespace

Trial altered(Trial trial, Retrial retrial) {
  LoadedPair& images = trial.images;
  PairRow& truth = trial.truth;
  if (retrial == Retrial::saved_again) {
    save_again(images.source);
    save_again(images.target);
  } else if (retrial == Retrial::moved) {
    shift_side(images.source.image, truth.source_points, truth.true_source_box, {1, 0});
    shift_side(images.target.image, truth.target_points, truth.true_target_box, {0, 1});
    for (const auto& [side, by] :
         {std::pair(Side::source, cv::Point(1, 0)), {Side::target, {0, 1}}}) {
      std::optional<Mask>& mask = images[side].mask;
      if (mask) mask = Mask(shifted_pixels(mask->at_image_size(), by), mask->image_size());
    }
  } else {
    std::swap(images.source, images.target);
    std::swap(truth.prompts.source, truth.prompts.target);
    std::swap(truth.source_points, truth.target_points);
    std::swap(truth.true_source_box, truth.true_target_box);
  }
  return trial;
}

std::shared_ptr<const Comparison> run_trial(Engine& engine, const Trial& trial, TruthGiven given) {
  const PairRow& truth = trial.truth;
  LoadedPair images = trial.images;
  PairSpec pair{.corrections = {.prompts = truth.prompts}, .method = trial.method};
  if (given.hull) images.source.mask = hull_mask(truth.source_points, images.source.image.size());
  if (given.boxes) {
    if (!truth.true_source_box || !truth.true_target_box) throw Error("The row lacks a box.");
    pair.corrections = {sizes_of(images), {{truth.true_source_box}, {truth.true_target_box}}};
  }
  Pipeline pipeline;
  Aligned aligned = *pipeline.align(pair, images, only(engine));
  // The boxes are the set's, and nobody's correction.
  if (given.boxes) aligned.found.corrected = false;
  return pipeline.measure({.method = trial.method}, images, aligned);
}

}  // namespace ads
