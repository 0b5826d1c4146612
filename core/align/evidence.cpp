#include "core/align/evidence.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"

namespace ads {
namespace {

// How far an inlier may miss, as a share of the source object's longer side.
constexpr double kInlierReach = 0.08;

// The cosine of a token with the features at a point of their image; none beyond their crop.
std::optional<double> cosine_at(const cv::Mat1f& token, const PatchFeatures& features,
                                Point in_image) {
  const cv::Size grid = features.crop.grid;
  const Point at = features.crop.image_from_grid().inverse()(in_image);
  if (!bounds_of(grid).contains(at)) return std::nullopt;
  double sum = 0;
  for (int y = cvFloor(at.y); y <= cvFloor(at.y) + 1; ++y) {
    for (int x = cvFloor(at.x); x <= cvFloor(at.x) + 1; ++x) {
      const int patch =
          std::clamp(y, 0, grid.height - 1) * grid.width + std::clamp(x, 0, grid.width - 1);
      sum += (1 - std::abs(at.x - x)) * (1 - std::abs(at.y - y)) *
             token.dot(features.tokens.row(patch));
    }
  }
  return sum;
}

// `points` are where the target's crop lands in the source.
double silhouette_overlap(const cv::Mat2f& points, const Affine& pose,
                          const BySide<ObjectView>& views) {
  // A given mask may be rough, so it stands in only where the network saw nothing.
  const auto masks = by_side([&](Side side) {
    return views[side].silhouette.empty() ? views[side].object : views[side].silhouette;
  });
  const cv::Size size = points.size();
  const Affine target_from_grid = views.target.features->crop.image_from_cells(size);
  const Crop& source_crop = views.source.features->crop;
  const cv::Mat1b seen(
      inside(points, masks.source.image_size()) &
      inside(transformed_points(source_crop.image_from_crop.inverse(), points),
             source_crop.size()) &
      inside(source_points({target_from_grid}, {}, size), masks.target.image_size()));
  return overlap(cv::Mat1b(masks.source.sample(points, (pose * target_from_grid).linear) & seen),
                 cv::Mat1b(masks.target.sample(target_from_grid, size) & seen));
}

}  // namespace

double class_likeness(const BySide<ObjectView>& views) {
  return views.source.features->class_token.dot(views.target.features->class_token);
}

double kind_likeness(const BySide<ObjectView>& views) {
  const auto mean =
      by_side([&](Side side) { return views[side].features->mean_token(views[side].shares); });
  return (mean.source.dot(mean.target) + class_likeness(views)) / 2;
}

Evidence evidence_for(const std::function<Point(Point)>& source_from_target, const Affine& pose,
                      const BySide<ObjectView>& views, const std::vector<Match>& matches) {
  const PatchFeatures& target = *views.target.features;
  // Three cells to a patch, so that the middle one is at its centre.
  cv::Mat2f points(target.crop.grid * 3);
  const Affine target_from_cells = target.crop.image_from_cells(points.size());
  for (cv::Point cell; cell.y < points.rows; ++cell.y) {
    for (cell.x = 0; cell.x < points.cols; ++cell.x)
      points(cell) = cv::Point2f(source_from_target(target_from_cells(cell)));
  }
  const Affine cells_from_target = target_from_cells.inverse();
  const auto landing = [&](Point centre) {
    return Point(cv::Point2f(points(cv::Point(cells_from_target(centre)))));
  };

  Evidence evidence{.kind = kind_likeness(views),
                    .silhouettes = silhouette_overlap(points, pose, views),
                    .anisotropy = pose.anisotropy(),
                    .mirrored = pose.determinant() < 0,
                    .likeness = class_likeness(views)};
  double shares = 1e-9;
  for (int i = 0; i < target.tokens.rows; ++i) {
    const auto cosine =
        cosine_at(target.tokens.row(i), *views.source.features, landing(target.place(i)));
    evidence.parts += views.target.shares(i) * cosine.value_or(0);
    shares += cosine ? views.target.shares(i) : 0;
  }
  evidence.parts /= shares;

  const cv::Rect2d box = views.source.object.box();
  const double reach = kInlierReach * std::max(box.width, box.height);
  double total = 1e-9;
  for (const Match& match : matches) {
    total += match.weight;
    evidence.inliers +=
        match.weight /
        (1 + std::pow(cv::norm(landing(match.in_target) - match.in_source) / reach, 4));
  }
  evidence.inliers /= total;
  return evidence;
}

}  // namespace ads
