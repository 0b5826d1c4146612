#include "core/measure/comparison.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/measure/account.h"
#include "core/measure/shape.h"
#include "core/measure/similarity.h"
#include "core/measure/uncertainty.h"

namespace ads {
namespace {

constexpr double kLeastCoverage = 0.35;
constexpr double kFullCoverage = 0.9;
// Perspective is suggested where d is at least this, and a homography leaves at most that share.
constexpr double kLeastPerspective = 0.006;
constexpr double kLeftByPerspective = 0.4;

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

// Sets the warp, with the pose in its affine.
void split_off_pose(Comparison& result, const SampledWarp& sampled, bool visible) {
  constexpr double kFittedPixels = 5000;
  const Alignment& alignment = result.alignment;
  const Warp& warp = alignment.source_from_target;
  const bool splits = visible && alignment.warp_origin == WarpOrigin::fitted;
  result.source_from_target = splits ? split_pose_from_shape(warp, sampled) : warp;
  result.posed = {result.source_from_target.affine};
  if (result.pose_model == PoseModel::affine) return;

  // An affine is a homography too, and stands where no other fits.
  result.homography = Homography::of(result.posed.affine);
  if (!visible || warp.spline.knots().empty()) return;
  const std::optional<Homography> fitted = perspective_part(sampled, kFittedPixels);
  if (!fitted) return;
  const Point centroid = sampled.target_from_grid(region_centroid(sampled.warped_mask));
  const Affine tangent = fitted->tangent_at(centroid);
  result.homography = fitted;
  result.source_from_target = warp.with_affine(tangent);
  result.posed = fitted->as_warp(object_box(sampled), tangent);
}

bool looks_like_perspective(const Comparison& result, const SampledWarp& sampled) {
  constexpr double kFittedPixels = 300;
  const double d = result.measures.object.d.value_or(0);
  if (result.pose_model != PoseModel::affine || d < kLeastPerspective ||
      result.alignment.warp_origin != WarpOrigin::fitted)
    return false;
  // Two views of one surface match once they are warped. Two tapering bottles do not.
  const Measures& measures = result.measures.object;
  const double unwarped = (*result.error_left)[Stage::aligned] - measures.a_light.value_or(0);
  if (measures.a_surface > kLeftByPerspective * unwarped) return false;
  const std::optional<Homography> fitted = perspective_part(sampled, kFittedPixels);
  return fitted && shape_difference(*fitted, sampled, result.inputs.target.image.size(),
                                    Convention::object) < kLeftByPerspective * d;
}

// Says how the objects differ, and gives the source the light that this warrants.
Account give_account(Comparison& result, const SampledWarp& sampled, const Affine& similarity,
                     int most_findings) {
  Pictures& pictures = result.pictures;
  const cv::Mat3b& deformed = pictures.source[Stage::deformed].rgb;
  const double size = std::sqrt(cv::countNonZero(pictures.warped_mask));
  Account account;
  if (size > 0) {
    const Light light = fit_light(deformed, pictures.target, pictures.warped_mask, size);
    account = account_for({{result.inputs.source.image, result.inputs.target.image},
                           {result.alignment.source_mask, result.alignment.target_mask},
                           result.source_from_target,
                           similarity,
                           object_box(sampled),
                           size * sampled.target_from_grid.mean_scale()},
                          {light.on(sampled.target_from_grid.inverse()), result.alignment.likeness,
                           result.reliable(), most_findings});
  }
  pictures.relit = relit(deformed, pictures.target, account.light.on(sampled.target_from_grid));
  pictures.surface_error = squared_error(pictures.relit, pictures.target);
  return account;
}

void take_measures(Comparison& result, const SampledWarp& sampled, const Affine& similarity,
                   const Account& account) {
  const bool visible = cv::countNonZero(sampled.warped_mask) > 0;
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
  const double a_surface = cv::mean(pictures.surface_error, pictures.warped_mask)[0];
  const Affine& pose = result.source_from_target.affine;
  const Point centroid = result.alignment.source_mask.centroid();
  std::optional<double> d_full;
  if (visible)
    d_full = shape_difference(Homography::of(similarity), sampled, target, Convention::object);
  const auto under = [&](Convention convention) {
    Measures measures{
        .pose = measure_pose(pose, result.inputs.source.image.size(), target, centroid, convention),
        .mse = cv::mean(plain)[0],
        .turn = turn_of(similarity.inverse()),
        .d_full = d_full};
    if (visible) {
      measures.d = shape_difference(result.homography.value_or(Homography::of(pose)), sampled,
                                    target, convention);
      measures.a = (*result.error_left)[Stage::deformed];
      measures.a_surface = a_surface;
      measures.a_light = std::max(0.0, *measures.a - a_surface);
      measures.worst = account.worst;
    }
    return measures;
  };
  result.measures = {under(Convention::object), under(Convention::paper)};
  if (!visible) return;
  const double d = *result.measures.object.d;
  const double view_share =
      account.view && d > 0 ? std::max(0.0, 1 - account.view->d_shape / d) : 0;
  for (Measures* measures : {&result.measures.object, &result.measures.paper}) {
    measures->d_view = view_share * *measures->d;
    measures->d_shape = *measures->d - *measures->d_view;
  }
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
  if (stage == Stage::aligned) return posed;
  return {stretching(inputs.source.image.size(), inputs.target.image.size())};
}

Comparison explain(const Inputs& inputs, const Alignment& alignment, PoseModel pose_model,
                   int most_findings) {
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
  result.pose_model = pose_model;
  split_off_pose(result, sampled, visible);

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

  if (visible) {
    result.coverage =
        alignment.source_mask.share_within(target_edge_in_source(warp, target.size()));
  }
  weigh_doubts(result, visible && folds_on_object(result.source_from_target, sampled));

  const Affine& pose = result.source_from_target.affine;
  const Affine similarity = visible ? similarity_part(pose, sampled) : pose;
  const Account account = give_account(result, sampled, similarity, most_findings);
  take_measures(result, sampled, similarity, account);
  add_uncertainty(result);
  result.findings = account.findings;
  result.worst_place = account.worst_place;
  result.same_object = account.same_object;
  result.one_surface = account.one_surface;
  if (account.view) result.seen_from = account.view->side;
  if (result.reliable() && looks_like_perspective(result, sampled))
    result.doubts.insert(Doubt::looks_like_perspective);
  result.seconds = watch.seconds();
  return result;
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
