#include "core/measure/appearance/light.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace ads {
namespace {

constexpr int kClippedLevel = 250;
// A clipped source only bounds the gain, but a vivid colour's other channels say even less.
constexpr float kClippedSay = 0.1F;
constexpr float kBlackLight = 5e-4F;  // Keeps the ratio of two blacks at 1.
constexpr float kDimLight = 0.02F;    // Below this a ratio is mostly noise, and weighs less.
constexpr int kLinearSteps = 8191;

struct SrgbTables {
  std::array<float, 256> linear{};
  std::array<uchar, kLinearSteps + 1> encoded{};
};

const SrgbTables& srgb_tables() {
  static const SrgbTables kTables = [] {
    SrgbTables tables;
    for (int i = 0; i < 256; ++i) {
      const double v = i / 255.0;
      tables.linear[i] =
          static_cast<float>(v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i <= kLinearSteps; ++i) {
      const double v = static_cast<double>(i) / kLinearSteps;
      tables.encoded[i] = cv::saturate_cast<uchar>(
          255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055));
    }
    return tables;
  }();
  return kTables;
}

// Mean linear light, of the channels that the target does not clip.
struct LightCell {
  cv::Vec3f source;
  cv::Vec3f target;
  float cover = 0;
};

std::vector<LightCell> light_cells(const cv::Mat3b& source, const cv::Mat3b& target,
                                   const cv::Mat1b& where, cv::Size grid, int side) {
  const std::array<float, 256>& linear = srgb_tables().linear;
  const int stride = side >= 8 ? 2 : 1;
  const auto share = static_cast<float>(stride * stride) / static_cast<float>(side * side);
  std::vector<LightCell> cells(grid.area());
  in_parallel(grid.height, [&](int row) {
    for (int y = row * side; y < std::min(where.rows, (row + 1) * side); y += stride) {
      for (int x = 0; x < where.cols; x += stride) {
        if (where(y, x) == 0) continue;
        LightCell& cell = cells[row * grid.width + x / side];
        cell.cover += share;
        for (int c = 0; c < 3; ++c) {
          if (target(y, x)[c] >= kClippedLevel) continue;
          const float say = source(y, x)[c] >= kClippedLevel ? kClippedSay : 1;
          cell.source[c] += say * linear[source(y, x)[c]];
          cell.target[c] += say * linear[target(y, x)[c]];
        }
      }
    }
  });
  for (LightCell& cell : cells) {
    if (cell.cover == 0) continue;
    cell.source *= share / cell.cover;
    cell.target *= share / cell.cover;
  }
  return cells;
}

using Vote = std::pair<float, float>;  // A value and its weight.

float weighted_median(std::span<Vote> votes) {
  float half = 0;
  for (const Vote& vote : votes) half += vote.second / 2;
  if (half <= 0) return 0;
  // Quickselect, on weight in place of rank.
  while (votes.size() > 1) {
    const size_t middle = votes.size() / 2;
    std::ranges::nth_element(votes, votes.begin() + static_cast<ptrdiff_t>(middle), {},
                             &Vote::first);
    float lower = 0;
    for (const Vote& vote : votes.first(middle)) lower += vote.second;
    votes = lower >= half ? votes.first(middle) : votes.subspan(middle);
    if (lower < half) half -= lower;
  }
  return votes.front().first;
}

float log_ratio(float target, float source) {
  return std::log((target + kBlackLight) / (source + kBlackLight));
}

float sureness(float light) {
  return light / (light + kDimLight);
}

cv::Vec3f white_balance(const std::vector<LightCell>& cells, const LightOptions& options) {
  std::vector<Vote> warmths;
  std::vector<Vote> tints;
  for (const auto& [source, target, cover] : cells) {
    if (cover == 0) continue;
    cv::Vec3f ratio;
    cv::Vec3f sure;
    for (int c = 0; c < 3; ++c) {
      ratio[c] = log_ratio(target[c], source[c]);
      sure[c] = sureness(std::min(source[c], target[c]));
    }
    const float weight = cover * std::pow(std::min({sure[0], sure[1], sure[2]}), 2.0F);
    warmths.emplace_back(ratio[0] - ratio[2], weight);
    tints.emplace_back(ratio[1] - (ratio[0] + ratio[2]) / 2, weight);
  }
  const double warmth = weighted_median(warmths);
  const double tint = weighted_median(tints);
  const double extent =
      std::max(std::abs(warmth) / options.most_warmth, std::abs(tint) / options.most_tint);
  const double kept = std::clamp((options.fading - extent) / (options.fading - 1), 0.0, 1.0);
  return cv::Vec3d(std::exp(kept * warmth / 2), std::exp(kept * tint),
                   std::exp(-kept * warmth / 2));
}

// Each cell's own brightness gain, and how far it counts.
cv::Mat2f brightness_votes(const std::vector<LightCell>& cells, cv::Size grid,
                           const cv::Vec3f& balance, double hue_tolerance) {
  cv::Mat2f votes(grid, cv::Vec2f());
  for (int i = 0; i < grid.area(); ++i) {
    if (cells[i].cover == 0) continue;
    const cv::Vec3f source = cells[i].source.mul(balance);
    const cv::Vec3f& target = cells[i].target;
    const float from = (source[0] + source[1] + source[2]) / 3;
    const float to = (target[0] + target[1] + target[2]) / 3;
    const float gain = log_ratio(to, from);
    // At the dimmer one's brightness, since the noise of a deep shadow has any hue.
    const float dimmer = std::min(from, to);
    float hue = 0;
    for (int c = 0; c < 3; ++c) {
      const float miss = std::sqrt(source[c] * dimmer / (from + kBlackLight)) -
                         std::sqrt(target[c] * dimmer / (to + kBlackLight));
      hue += miss * miss;
    }
    hue /= static_cast<float>(hue_tolerance * hue_tolerance);
    votes(i) = {gain, cells[i].cover * sureness(std::max(from, to)) / (1 + hue * hue * hue)};
  }
  return votes;
}

// Where few cells vote, it tends to `overall`.
cv::Mat1f running_median(const cv::Mat2f& votes, int reach, float overall) {
  constexpr int kStep = 2;
  constexpr float kPrior = 1;
  cv::Mat2f padded;
  cv::copyMakeBorder(votes, padded, reach, reach, reach, reach, cv::BORDER_CONSTANT);
  cv::Mat1b needed;
  cv::extractChannel(votes > 0, needed, 1);
  cv::dilate(needed, needed, cv::Mat(), {-1, -1}, 3);
  cv::Mat1f field(votes.size(), overall);
  in_parallel(votes.rows, [&](int y) {
    std::vector<Vote> near;
    for (int x = 0; x < votes.cols; ++x) {
      if (needed(y, x) == 0) continue;
      near.assign(1, {overall, kPrior});
      for (int dy = -reach; dy <= reach; dy += kStep) {
        for (int dx = -reach; dx <= reach; dx += kStep) {
          const cv::Vec2f& vote = padded(y + reach + dy, x + reach + dx);
          if (vote[1] == 0 || dx * dx + dy * dy > reach * (reach + 1)) continue;
          // A window that lies on one side only, as at the outline, would shift a shadow's edge.
          const bool opposed = padded(y + reach - dy, x + reach - dx)[1] > 0;
          near.emplace_back(vote[0], opposed ? vote[1] : vote[1] / 8);
        }
      }
      field(y, x) = weighted_median(near);
    }
  });
  return field;
}

// Under a moved lamp the shading differs everywhere, so nothing is an outlier and the field follows
// it. A lone stain stands out, and is left.
void follow_shading(cv::Mat1f& field, const cv::Mat2f& votes, const LightOptions& options) {
  constexpr float kPrior = 0.02F;
  std::vector<Vote> misses;
  for (int i = 0; i < votes.size().area(); ++i) {
    if (votes(i)[1] > 0) misses.emplace_back(std::abs(votes(i)[0] - field(i)), votes(i)[1]);
  }
  const double outlier = std::max(options.least_outlier, options.outlier * weighted_median(misses));
  for (int round = 0; round < 2; ++round) {
    cv::Mat2f sums(votes.size());
    for (int i = 0; i < votes.size().area(); ++i) {
      const float miss = votes(i)[0] - field(i);
      const auto odd = static_cast<float>(miss * miss / (outlier * outlier));
      sums(i) = cv::Vec2f(miss, 1) * (votes(i)[1] / (1 + odd * odd * odd * odd));
    }
    cv::GaussianBlur(sums, sums, {}, options.smoothing, 0, cv::BORDER_CONSTANT);
    for (int i = 0; i < votes.size().area(); ++i) field(i) += sums(i)[0] / (sums(i)[1] + kPrior);
  }
}

cv::Mat1f at_pixels(const cv::Mat1f& cells, const Affine& cells_from_pixels, cv::Size pixels) {
  const auto& [m, offset] = cells_from_pixels;
  cv::Mat1f result;
  cv::warpAffine(cells, result, cv::Matx23d(m(0, 0), m(0, 1), offset.x, m(1, 0), m(1, 1), offset.y),
                 pixels, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace

Light Light::on(const Affine& pixels_from_grid) const {
  return {balance, log_brightness, cells_from_pixels * pixels_from_grid};
}

cv::Mat1f Light::log_brightness_at(cv::Size pixels) const {
  return at_pixels(log_brightness, cells_from_pixels, pixels);
}

float linear_light(uchar value) {
  return srgb_tables().linear[value];
}

Light fit_light(const cv::Mat3b& source, const cv::Mat3b& target, const cv::Mat1b& where,
                double size, const LightOptions& options) {
  const cv::Rect box = cv::boundingRect(where);
  if (box.empty()) return {};
  const int side = std::max(2, cvRound(size / options.cells_across));
  const cv::Size grid((box.width + side - 1) / side, (box.height + side - 1) / side);
  const std::vector<LightCell> cells =
      light_cells(source(box), target(box), where(box), grid, side);

  Light light{white_balance(cells, options)};
  const cv::Mat2f votes = brightness_votes(cells, grid, light.balance, options.hue_tolerance);
  // Where nearly every hue has changed, nothing speaks for another light.
  std::vector<Vote> all{{0, 0.05F * static_cast<float>(cv::countNonZero(where)) / (side * side)}};
  for (const cv::Vec2f& vote : votes) all.emplace_back(vote[0], vote[1]);
  const float overall = weighted_median(all);
  light.log_brightness = running_median(votes, options.median_reach, overall);
  follow_shading(light.log_brightness, votes, options);
  light.log_brightness = cv::min(cv::max(light.log_brightness, overall - options.most_shadow),
                                 overall + options.most_shadow);
  light.cells_from_pixels = resizing(grid, grid * side) * translation(-Point(box.tl()));
  return light;
}

cv::Mat3b relit(const cv::Mat3b& source, const cv::Mat3b& target, const Light& light) {
  const SrgbTables& tables = srgb_tables();
  cv::Mat1f gains;
  cv::exp(light.log_brightness, gains);
  gains = at_pixels(gains, light.cells_from_pixels, source.size());
  const cv::Vec3f balance = light.balance * kLinearSteps;
  cv::Mat3b result(source.size());
  in_parallel(source.rows, [&](int y) {
    const cv::Vec3b* from = source[y];
    const float* gain = gains[y];
    cv::Vec3b* to = result[y];
    for (int x = 0; x < source.cols; ++x) {
      for (int c = 0; c < 3; ++c) {
        const float step = tables.linear[from[x][c]] * gain[x] * balance[c];
        const uchar value = tables.encoded[cvRound(std::min<float>(step, kLinearSteps))];
        to[x][c] = from[x][c] < kClippedLevel ? value : std::max(value, target(y, x)[c]);
      }
    }
  });
  return result;
}

}  // namespace ads
