#include "core/match/texture_match.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

constexpr double kContrast = 0.015;
constexpr double kDistanceRatio = 0.8;
constexpr size_t kLeastInliers = 7;

// A descriptor is 4×4 cells of 8 directions, in its feature's own frame. Mirroring the picture
// reverses the rows and the directions, so the mirror image needs no second search.
cv::Mat1f mirrored_descriptors(const cv::Mat1f& descriptors) {
  cv::Mat1f result(descriptors.size());
  for (int i = 0; i < descriptors.rows; ++i) {
    for (int k = 0; k < 128; ++k) {
      result(i, (3 - k / 32) * 32 + k % 32 / 8 * 8 + (8 - k % 8) % 8) = descriptors(i, k);
    }
  }
  return result;
}

std::vector<Match> distinct_matches(const Texture& source, const Texture& target, bool mirrored) {
  const cv::Mat1f own = mirrored ? mirrored_descriptors(source.descriptors) : source.descriptors;
  const cv::Mat1f similarity(own * target.descriptors.t());
  std::vector<Match> matches;
  // SIFT repeats a point for each of its directions; a place should count once.
  std::set<std::pair<double, double>> in_source;
  std::set<std::pair<double, double>> in_target;
  for (int i = 0; i < similarity.rows; ++i) {
    const float* row = similarity[i];
    const int best = static_cast<int>(std::max_element(row, row + similarity.cols) - row);
    float second = 0;
    for (int j = 0; j < similarity.cols; ++j)
      second = j == best ? second : std::max(second, row[j]);
    const double ratio = std::sqrt((1.001 - row[best]) / (1.001 - second));
    const Point p = source.points[i];
    const Point q = target.points[best];
    if (ratio < kDistanceRatio && in_source.emplace(p.x, p.y).second &&
        in_target.emplace(q.x, q.y).second) {
      matches.push_back({q, p, 1 - ratio});
    }
  }
  return matches;
}

}  // namespace

Texture Texture::within(const Mask& mask) const {
  Texture kept{{}, {}, pixel};
  const Affine mask_from_image = resizing(mask.pixels().size(), mask.image_size());
  const cv::Rect bounds({}, mask.pixels().size());
  for (int i = 0; i < descriptors.rows; ++i) {
    const cv::Point at = mask_from_image(points[i]);
    if (!bounds.contains(at) || mask.pixels()(at) < 128) continue;
    kept.points.push_back(points[i]);
    kept.descriptors.push_back(descriptors.row(i));
  }
  return kept;
}

Texture find_texture(const cv::Mat3b& rgb, double pixels, int count) {
  const double factor = std::sqrt(pixels / static_cast<double>(rgb.total()));
  const cv::Size size = reduced(rgb.size(), cvCeil(factor * std::max(rgb.cols, rgb.rows)));
  cv::Mat1b grey;
  cv::cvtColor(resized(rgb, size), grey, cv::COLOR_RGB2GRAY);
  std::vector<cv::KeyPoint> keypoints;
  cv::Mat descriptors;
  cv::SIFT::create(count, 3, kContrast)->detectAndCompute(grey, {}, keypoints, descriptors);

  const Affine image_from_grey = resizing(rgb.size(), size);
  Texture texture{{}, descriptors, image_from_grey.mean_scale()};
  for (int i = 0; i < descriptors.rows; ++i) {
    // OpenCV's SIFT reports every point a quarter of a pixel too far right and down.
    texture.points.push_back(image_from_grey(Point(keypoints[i].pt) - Point(0.25, 0.25)));
    // Square roots of shares (RootSIFT) compare better than the counts themselves.
    const cv::Mat row = descriptors.row(i);
    cv::sqrt(row / std::max(cv::sum(row)[0], 1.0), row);
  }
  return texture;
}

std::optional<TexturePose> match_texture(const Texture& source, const Texture& target,
                                         double tolerance_in_pixels) {
  if (std::min(source.points.size(), target.points.size()) < kLeastInliers) return std::nullopt;
  const double tolerance = tolerance_in_pixels * source.pixel;
  std::optional<TexturePose> best;
  for (const bool mirrored : {false, true}) {
    std::vector<Match> matches = distinct_matches(source, target, mirrored);
    const auto fit = fit_affine_robustly(matches, {.tolerance = tolerance, .mirrored = mirrored});
    if (!fit) continue;
    const Affine& pose = fit->source_from_target;
    const double reach =
        tolerance_in_pixels * std::max(source.pixel, target.pixel * pose.mean_scale());
    std::erase_if(matches, [&](const Match& match) {
      return cv::norm(pose(match.in_target) - match.in_source) > reach;
    });
    if (matches.size() >= (best ? best->inliers.size() + 1 : kLeastInliers)) {
      best = {pose, std::move(matches)};
    }
  }
  return best;
}

}  // namespace ads
