#include "core/segment/plain_background.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/image/mask.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

constexpr double kMostNoise = 9;  // Of a plain background, in grey levels.

using Monomials = cv::Vec6d;

Monomials monomials_at(int x, int y, cv::Size size) {
  const double u = (x + 0.5) / size.width - 0.5;
  const double v = (y + 0.5) / size.height - 0.5;
  return {1, u, v, u * u, u * v, v * v};
}

// A colour that is quadratic in the place, as under a lamp or a lens's vignetting.
struct SmoothBackground {
  cv::Matx<double, 3, 6> colour_from_monomials;
  double noise = 0;  // The median distance of a pixel from it.

  // A pixel that is further from it is something else.
  double tolerance() const { return 10 + 3 * noise; }
  cv::Vec3d at(int x, int y, cv::Size size) const {
    return colour_from_monomials * monomials_at(x, y, size);
  }
};

// By least trimmed squares, so that up to half of the `counted` pixels may be other things.
SmoothBackground fit_background(const cv::Mat3b& rgb, const std::vector<cv::Point>& counted) {
  constexpr int kRounds = 5;
  SmoothBackground background;
  std::vector<double> values(counted.size());
  const auto median = [](std::vector<double> all) {
    std::ranges::nth_element(all, all.begin() + std::ssize(all) / 2);
    return all[all.size() / 2];
  };
  for (int channel = 0; channel < 3; ++channel) {
    std::ranges::transform(counted, values.begin(), [&](cv::Point p) { return rgb(p)[channel]; });
    background.colour_from_monomials(channel, 0) = median(values);
  }
  for (int round = 0;; ++round) {
    std::ranges::transform(counted, values.begin(), [&](cv::Point p) {
      return cv::norm(cv::Vec3d(rgb(p)) - background.at(p.x, p.y, rgb.size()));
    });
    background.noise = median(values);
    if (round == kRounds) return background;
    auto normal = 1e-3 * cv::Matx66d::eye();
    cv::Matx<double, 3, 6> pull;
    for (size_t i = 0; i < counted.size(); ++i) {
      if (values[i] > 2 * background.noise) continue;
      const Monomials terms = monomials_at(counted[i].x, counted[i].y, rgb.size());
      normal += terms * terms.t();
      pull += cv::Vec3d(rgb(counted[i])) * terms.t();
    }
    background.colour_from_monomials = pull * normal.inv();
  }
}

// How far each pixel is from the background, or from the background in a shadow.
cv::Mat1f distances_from(const SmoothBackground& background, const cv::Mat3b& rgb,
                         const cv::Mat1f& logits) {
  constexpr float kDeepestShadow = 0.5;  // The share of the light that it leaves.
  // A grey part looks like a shadow, so more of the darkening counts where the head sees the
  // object.
  constexpr float kCounted = 0.15;
  constexpr float kCountedPerLogit = 0.07;
  cv::Mat3f expected(16, 16);
  expected.forEach([&](cv::Vec3f& colour, const int* at) {
    colour = background.at(at[1], at[0], expected.size());
  });
  cv::resize(expected, expected, rgb.size());
  cv::Mat1f distances(rgb.size());
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      const cv::Vec3f pixel = rgb(y, x);
      const cv::Vec3f& plain = expected(y, x);
      const float light =
          std::clamp(pixel.dot(plain) / (plain.dot(plain) + 1), kDeepestShadow, 1.0F);
      const float counted = std::clamp(kCounted + kCountedPerLogit * logits(y, x), 0.0F, 1.0F);
      const cv::Vec3f apart = pixel - plain * (light + counted * (1 - light));
      distances(y, x) = std::sqrt(apart.dot(apart));
    }
  }
  return distances;
}

// 255 on the connected parts of `region` of which over `share` lies on `seeds`.
cv::Mat1b parts_on(const cv::Mat1b& region, const cv::Mat1b& seeds, double share) {
  cv::Mat1i labels;
  std::vector<double> votes(cv::connectedComponents(region, labels, 4));
  for (int y = 0; y < region.rows; ++y) {
    for (int x = 0; x < region.cols; ++x) votes[labels(y, x)] += (seeds(y, x) != 0 ? 1 : 0) - share;
  }
  cv::Mat1b kept(region.size());
  std::transform(labels.begin(), labels.end(), kept.begin(),
                 [&](int label) { return label > 0 && votes[label] > 0 ? 255 : 0; });
  return kept;
}

}  // namespace

std::optional<cv::Mat1b> cut_from_plain_background(const cv::Mat3b& rgb, const cv::Mat1f& logits) {
  constexpr int kSampledSide = 64;
  // The log-odds beyond which the head overrules the colour.
  constexpr double kSureOfObject = 6;
  constexpr double kSureOfBackground = -8;
  // The cut must have this IoU with the head's mask, and follow an edge for this share of its rim.
  constexpr double kLeastOverlap = 0.75;
  constexpr double kLeastOnEdge = 0.8;
  constexpr double kClearEdge = 1.5;  // In tolerances. A pale wing only drifts across one.
  const cv::Size small = reduced(rgb.size(), kSampledSide);
  cv::Mat3b sampled;
  cv::resize(rgb, sampled, small, 0, 0, cv::INTER_NEAREST_EXACT);
  cv::Mat1f belief;
  cv::resize(logits, belief, small);
  std::vector<cv::Point> beside;
  cv::findNonZero(~dilated_by_square(belief > 0, 1), beside);
  if (std::ssize(beside) < small.area() / 20) return std::nullopt;
  const SmoothBackground background = fit_background(sampled, beside);
  if (background.noise > kMostNoise) return std::nullopt;

  const double tolerance = background.tolerance();
  cv::resize(logits, belief, rgb.size());
  cv::Mat1f distances = distances_from(background, rgb, belief);
  cv::GaussianBlur(distances, distances, {3, 3}, 0.7);
  // An edge lies at half its contrast.
  cv::Mat1f level;
  cv::dilate(distances, level, cv::Mat(), {-1, -1}, 2);
  const cv::Mat1b differs(distances > cv::max(level / 2, tolerance));

  const cv::Mat1b believed(belief > 0);
  // What has the background's colour is background, unless it is enclosed or the head is sure.
  const cv::Mat1b plain(parts_on(~differs, ~believed & (distances < tolerance), 0.3) &
                        (belief < kSureOfObject));
  cv::Mat1b object = parts_on(~plain & (belief > kSureOfBackground), believed, 0.5);
  // The half-contrast rule leaves a seam between a dark part and a faint one beside it.
  cv::Mat1b closed;
  cv::morphologyEx(object, closed, cv::MORPH_CLOSE, cv::Mat(), {-1, -1}, 2);
  object |= closed & (distances > tolerance);
  cv::Mat1b rim;
  cv::morphologyEx(object, rim, cv::MORPH_GRADIENT, cv::Mat());
  cv::Mat1b edge;
  cv::morphologyEx(differs, edge, cv::MORPH_GRADIENT, cv::Mat());
  const double on_edge = 1.0 * cv::countNonZero(rim & edge & (level > kClearEdge * tolerance)) /
                         std::max(1, cv::countNonZero(rim));
  if (overlap(object, believed) < kLeastOverlap || on_edge < kLeastOnEdge) return std::nullopt;
  cv::GaussianBlur(object, object, {}, 0.8);
  return object;
}

bool stands_on_plain_background(const cv::Mat3b& rgb, const cv::Mat1b& object) {
  cv::Mat1b rim(rgb.size(), 0);
  cv::rectangle(rim, cv::Rect({}, rgb.size()), 255);
  std::vector<cv::Point> border;
  cv::findNonZero(rim, border);
  const SmoothBackground background = fit_background(rgb, border);
  const auto differs = [&](const cv::Vec3d& colour, cv::Point p) {
    return cv::norm(colour - background.at(p.x, p.y, rgb.size())) > 2 * background.tolerance();
  };
  const cv::Scalar own = cv::mean(rgb, object > 127);
  return background.noise <= kMostNoise &&
         std::ranges::none_of(border, [&](cv::Point p) { return differs(rgb(p), p); }) &&
         differs({own[0], own[1], own[2]}, {rgb.cols / 2, rgb.rows / 2});
}

}  // namespace ads
