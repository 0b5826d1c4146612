#include "core/measure/appearance/surroundings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/measure/appearance/colour_names.h"
#include "core/measure/appearance/light.h"

namespace ads {
namespace {

// The share of a region that each of 512 coarse colours has.
class ColourCounts {
 public:
  ColourCounts(const cv::Mat3b& rgb, const cv::Mat1b& where) {
    const float share = 1.F / static_cast<float>(std::max(1, cv::countNonZero(where)));
    for (int i = 0; i < where.size().area(); ++i) {
      if (where(i) != 0) shares_[bin_of(rgb(i))] += share;
    }
  }

  float share_of(const cv::Vec3b& colour) const { return shares_[bin_of(colour)]; }

 private:
  static constexpr int kLevels = 8;
  static int bin_of(const cv::Vec3b& c) {
    const auto level = [](int difference) {
      return std::clamp((difference + 70) / 20, 0, kLevels - 1);
    };
    return (c[1] * kLevels / 256 * kLevels + level(c[0] - c[1])) * kLevels + level(c[2] - c[1]);
  }

  std::array<float, size_t{kLevels} * kLevels * kLevels> shares_{};
};

cv::Mat1b surroundings_in(const JoinedView& view) {
  return cv::Mat1b(
      view.seen & ~dilated(cv::Mat1b(view.objects.source | view.objects.target), 0.04 * view.size));
}

}  // namespace

std::optional<cv::Vec3f> gains_of_surroundings(const JoinedView& view) {
  constexpr std::array kQuantiles{0.15, 0.3, 0.5, 0.7, 0.85};
  constexpr float kMostSpread = 0.14F;
  constexpr float kMostCast = 0.7F;
  constexpr float kBlack = 0.01F;
  const cv::Mat1b around = surroundings_in(view);
  const int count = cv::countNonZero(around);
  if (count < 0.1 * view.size * view.size) return std::nullopt;

  BySide<std::array<std::array<int, 256>, 3>> counts{};
  for (int i = 0; i < around.size().area(); ++i) {
    for (int c = 0; c < 3 && around(i) != 0; ++c) {
      for (const Side side : kSides) ++counts[side][c][view.pictures[side](i)[c]];
    }
  }
  cv::Vec3f gains;
  float spread = 0;
  for (int c = 0; c < 3; ++c) {
    std::array<float, kQuantiles.size()> ratios{};
    for (const Side side : kSides)
      std::partial_sum(counts[side][c].begin(), counts[side][c].end(), counts[side][c].begin());
    for (size_t q = 0; q < kQuantiles.size(); ++q) {
      const auto light = by_side([&](Side side) {
        const auto& up_to = counts[side][c];
        return linear_light(std::ranges::lower_bound(up_to, cvCeil(kQuantiles[q] * count)) -
                            up_to.begin());
      });
      ratios[q] = std::log((light.target + kBlack) / (light.source + kBlack));
    }
    std::ranges::sort(ratios);
    gains[c] = ratios[ratios.size() / 2];
    for (const float ratio : ratios) spread += std::abs(ratio - gains[c]) / (3 * ratios.size());
  }
  const float cast =
      std::max(std::abs(gains[0] - gains[2]), 4 * std::abs(gains[1] - (gains[0] + gains[2]) / 2));
  if (spread > kMostSpread || cast > kMostCast) return std::nullopt;
  return gains;
}

bool has_one_backdrop_colour(const JoinedView& view) {
  const cv::Mat1b around = surroundings_in(view);
  const auto& [source, target] = view.pictures;
  return paint_distance(mean_oklab(source, around), mean_oklab(target, around), {}) < 1;
}

bool has_one_background(const JoinedView& view) {
  constexpr double kLeastCorrelation = 0.6;
  constexpr double kNoiseVariance = 0.5;  // So that two plain backgrounds count as one.
  const cv::Mat1f outside = depth_within(cv::Mat1b(~(view.objects.source | view.objects.target)));
  const cv::Mat1b around((outside > 3) & (outside < 3 + 0.12 * view.size) & view.seen);
  const auto detail = by_side([&](Side side) {
    cv::Mat1b grey;
    cv::cvtColor(view.pictures[side], grey, cv::COLOR_RGB2GRAY);
    cv::Mat1f fine;
    cv::Mat1f coarse;
    cv::boxFilter(grey, fine, CV_32F, {3, 3});
    cv::boxFilter(grey, coarse, CV_32F, {7, 7});
    return cv::Mat1f(fine - coarse);
  });
  const auto product = [&](Side a, Side b) {
    return cv::mean(detail[a].mul(detail[b]), around)[0] + kNoiseVariance;
  };
  return product(Side::source, Side::target) >=
         kLeastCorrelation *
             std::sqrt(product(Side::source, Side::source) * product(Side::target, Side::target));
}

cv::Mat1f background_odds(const JoinedView& view, Side side) {
  constexpr float kRare = 0.002F;
  const cv::Mat3b& rgb = view.pictures[side];
  const cv::Mat1b& object = view.objects[side];
  const cv::Mat1f outside = depth_within(cv::Mat1b(~object));
  const ColourCounts around(
      rgb, cv::Mat1b((outside > 2) & (outside < 2 + 0.15 * view.size) & view.seen));
  const ColourCounts within(rgb, object);
  cv::Mat1f odds(rgb.size());
  for (int i = 0; i < rgb.size().area(); ++i)
    odds(i) = (around.share_of(rgb(i)) + kRare) / (within.share_of(rgb(i)) + kRare);
  return odds;
}

cv::Mat1b without_background(const cv::Mat1b& object, const cv::Mat1f& odds) {
  constexpr float kLikelier = 2.5F;
  cv::Mat1b result = object.clone();
  const cv::Mat1b background(~object | (odds > kLikelier));
  for (const cv::Mat1b& piece : components_of(background, 0.005 * cv::countNonZero(object))) {
    if (cv::countNonZero(piece & ~object) > 0) result.setTo(0, piece);
  }
  return result;
}

}  // namespace ads
