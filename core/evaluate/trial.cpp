#include "core/evaluate/trial.h"

#include <cmath>

#include <QBuffer>

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/image/hull.h"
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

// What the list or a review has chosen, in the pixels of the images as they are.
Corrections choices_of(const Trial& trial) {
  const PairRow& row = trial.truth;
  return (row.corrections ? *row.corrections : Corrections{.prompts = row.prompts})
      .fitted_to(sizes_of(trial.images));
}

void shift_choices(Corrections& chosen, Side side, Point by) {
  const cv::Rect2d bounds = bounds_of(chosen.sizes[side]);
  auto& [box, clicks] = chosen.prompts[side];
  if (box) *box = (*box + by) & bounds;
  for (Click& click : clicks) {
    if (bounds.contains(click.at + by)) click.at += by;
  }
  for (Landmark& landmark : chosen.landmarks) landmark[side] += by;
  for (BrushStroke& stroke : chosen.strokes) {
    if (stroke.side != side) continue;
    for (Point& p : stroke.points) p += by;
  }
}

void swap_choices(Corrections& chosen) {
  std::swap(chosen.sizes.source, chosen.sizes.target);
  std::swap(chosen.prompts.source, chosen.prompts.target);
  for (Landmark& landmark : chosen.landmarks) std::swap(landmark.source, landmark.target);
  for (BrushStroke& stroke : chosen.strokes) stroke.side = other(stroke.side);
}

Mask keypoints_mask(const std::vector<Point>& keypoints, cv::Size image) {
  Mask mask = hull_mask(keypoints, image);
  if (mask.empty()) throw Error("The source's keypoints enclose nothing, so they make no mask.");
  return mask;
}

}  // namespace

Trial altered(Trial trial, Retrial retrial) {
  LoadedPair& images = trial.images;
  PairRow& truth = trial.truth;
  Corrections chosen = choices_of(trial);
  // They are no longer their files' pixels, so nothing may be kept under those.
  if (retrial != Retrial::swapped) images.source.sha256 = images.target.sha256 = {};
  if (retrial == Retrial::saved_again) {
    save_again(images.source);
    save_again(images.target);
  } else if (retrial == Retrial::moved) {
    shift_side(images.source.image, truth.source_points, truth.true_source_box, {1, 0});
    shift_side(images.target.image, truth.target_points, truth.true_target_box, {0, 1});
    for (const auto& [side, by] :
         {std::pair(Side::source, cv::Point(1, 0)), {Side::target, {0, 1}}}) {
      shift_choices(chosen, side, by);
      std::optional<Mask>& mask = images[side].mask;
      if (mask) mask = Mask(shifted_pixels(mask->at_image_size(), by), mask->image_size());
    }
  } else {
    std::swap(images.source, images.target);
    swap_choices(chosen);
    std::swap(truth.source_points, truth.target_points);
    std::swap(truth.true_source_box, truth.true_target_box);
  }
  truth.prompts = chosen.prompts;
  if (truth.corrections) truth.corrections = std::make_shared<const Corrections>(chosen);
  return trial;
}

std::shared_ptr<const Comparison> run_trial(const Runner& runner, const Trial& trial,
                                            TruthGiven given) {
  const PairRow& truth = trial.truth;
  LoadedPair images = trial.images;
  PairSpec pair{.corrections = choices_of(trial), .method = trial.method};
  if (truth.quality) pair.method.quality = *truth.quality;
  if (given.hull) {
    images.source.mask = keypoints_mask(truth.source_points, images.source.image.size());
    images.source.mask_sha256 = sha256_of(*images.source.mask);
  }
  if (given.boxes) {
    if (!truth.true_source_box || !truth.true_target_box) throw Error("The row lacks a box.");
    pair.corrections.prompts = {{truth.true_source_box}, {truth.true_target_box}};
  }
  Pipeline& pipeline = runner.pipeline;
  const auto found = pipeline.align(pair, images, runner.engines);
  Aligned aligned = *pipeline.realign(pair, images, found, runner.engines);
  aligned.key.clear();
  // The boxes are the set's, and nobody's correction.
  if (given.boxes && pair.corrections.strokes.empty()) aligned.found.corrected = false;
  if (given.boxes) pair.corrections.prompts = {};
  return pipeline.measure(pair, images, aligned);
}

}  // namespace ads
