#include "core/measure/comparison.h"

#include <algorithm>

#include "core/base/cancel.h"
#include "core/base/stopwatch.h"
#include "core/image/resample.h"
#include "core/measure/shape.h"
#include "core/measure/similarity.h"

namespace ads {
namespace {

constexpr double kReliableConfidence = 0.5;
constexpr double kLeastCoverage = 0.35;
constexpr double kFullCoverage = 0.9;

// The target's edge, carried into the source.
std::vector<Point> target_edge_in_source(const Warp& source_from_target, cv::Size target) {
  constexpr int kSteps = 32;
  const cv::Rect2d box = bounds_of(target);
  const std::array corners{box.tl(), Point(box.br().x, box.y), box.br(), Point(box.x, box.br().y)};
  std::vector<Point> edge;
  for (size_t side = 0; side < corners.size(); ++side) {
    const Point along = corners[(side + 1) % corners.size()] - corners[side];
    for (int i = 0; i < kSteps; ++i) {
      edge.push_back(source_from_target(corners[side] + along * i / kSteps));
    }
  }
  return edge;
}

Image warped(const Image& source, const cv::Mat2f& points, const cv::Matx22d& source_from_grid) {
  return {resample(source.rgb, points, source_from_grid), inside(points, source.size())};
}

void take_measures(Comparison& result, const SampledWarp& sampled, bool visible) {
  const Pictures& pictures = result.pictures;
  const cv::Size target = result.inputs.target.image.size();
  const cv::Mat1f plain = squared_error(pictures.source[Stage::unaligned].rgb, pictures.target);
  if (visible) {
    const auto on_object = [&](const cv::Mat1f& e) { return cv::mean(e, pictures.warped_mask)[0]; };
    result.error_left = {
        {on_object(plain),
         on_object(squared_error(pictures.source[Stage::aligned].rgb, pictures.target)),
         on_object(pictures.error)}};
  }
  const Affine& pose = result.source_from_target.affine;
  const Point centroid = result.alignment.source_mask.centroid();
  const Affine similarity = visible ? similarity_part(pose, sampled) : pose;
  std::optional<double> d_full;
  if (visible) d_full = shape_difference(similarity, sampled, target, Convention::object);
  const auto under = [&](Convention convention) {
    Measures measures{
        .pose = measure_pose(pose, result.inputs.source.image.size(), target, centroid, convention),
        .mse = cv::mean(plain)[0],
        .turn = turn_of(similarity.inverse()),
        .d_full = d_full};
    if (visible) {
      measures.d = shape_difference(pose, sampled, target, convention);
      measures.a = (*result.error_left)[Stage::deformed];
    }
    return measures;
  };
  result.measures = {under(Convention::object), under(Convention::paper)};
}

void weigh_doubts(Comparison& result, bool folded) {
  result.doubts = result.alignment.doubts;
  if (folded) result.doubts.insert(Doubt::folded_warp);
  if (result.coverage < kFullCoverage) {
    result.doubts.insert(result.coverage < kLeastCoverage ? Doubt::little_overlap
                                                          : Doubt::partly_outside);
  }
  // `confidence` and `reliable` never disagree, and an unreliable result always has a reason.
  result.confidence = result.alignment.confidence;
  if (!result.reliable()) {
    if (result.confidence >= kReliableConfidence) result.confidence *= 0.4;
  } else if (result.confidence < kReliableConfidence) {
    result.doubts.insert(Doubt::no_common_object);
  }
}

}  // namespace

QStringList Comparison::warnings() const {
  QStringList texts;
  for (const Doubt doubt : doubts) texts << doubt_text(doubt);
  return texts + inputs.warnings;
}

bool Comparison::reliable() const {
  return std::ranges::none_of(doubts, undermines);
}

Warp Comparison::warp_at(Stage stage) const {
  if (stage == Stage::deformed) return source_from_target;
  if (stage == Stage::aligned) return {source_from_target.affine};
  return {stretching(inputs.source.image.size(), inputs.target.image.size())};
}

Comparison explain(const Inputs& inputs, const Alignment& alignment) {
  const Stopwatch watch;
  const Image& source = inputs.source.image;
  const Image& target = inputs.target.image;
  const cv::Size grid = reduced(target.size(), kMaxGridSide);
  const Affine target_from_grid = resizing(target.size(), grid);
  const Warp& warp = alignment.source_from_target;

  SampledWarp sampled{target_from_grid, source_points(warp, target_from_grid, grid), {}};
  const cv::Matx22d source_from_grid = (warp.affine * target_from_grid).linear;
  sampled.warped_mask = hardened(alignment.source_mask.sample(sampled.in_source, source_from_grid));
  const bool visible = cv::countNonZero(sampled.warped_mask) > 0;

  Comparison result;
  result.inputs = inputs;
  result.alignment = alignment;
  const bool splits = visible && alignment.warp_origin == WarpOrigin::fitted;
  result.source_from_target = splits ? split_pose_from_shape(warp, sampled) : warp;

  Pictures& pictures = result.pictures;
  pictures.target_from_grid = target_from_grid;
  pictures.target = resized(target.rgb, grid);
  pictures.warped_mask = sampled.warped_mask;
  pictures.source[Stage::unaligned] = {resized(source.rgb, grid)};
  pictures.source[Stage::aligned] =
      warped(source, source_points(result.warp_at(Stage::aligned), target_from_grid, grid),
             source_from_grid);
  pictures.source[Stage::deformed] = warped(source, sampled.in_source, source_from_grid);
  pictures.error = squared_error(pictures.source[Stage::deformed].rgb, pictures.target);

  take_measures(result, sampled, visible);
  if (visible) {
    result.coverage =
        alignment.source_mask.share_within(target_edge_in_source(warp, target.size()));
  }
  weigh_doubts(result, visible && folds_on_object(result.source_from_target, sampled));
  result.seconds = watch.seconds();
  return result;
}

Comparison compare(Engine& engine, const Inputs& inputs, const Control& control) {
  const Alignment alignment = align(engine, inputs, control);
  throw_if_stopped(control.stop);
  return explain(inputs, alignment);
}

cv::Mat1f squared_error(const cv::Mat3b& a, const cv::Mat3b& b) {
  cv::Mat1f error(a.size());
  for (int y = 0; y < a.rows; ++y) {
    for (int x = 0; x < a.cols; ++x) {
      const cv::Vec3i difference = cv::Vec3i(a(y, x)) - cv::Vec3i(b(y, x));
      error(y, x) = static_cast<float>(difference.dot(difference)) / (3 * 255 * 255);
    }
  }
  return error;
}

}  // namespace ads
