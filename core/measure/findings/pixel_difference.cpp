#include "core/measure/findings/pixel_difference.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace ads {
namespace {

// The values that a picture takes within a pixel of each place.
struct Envelope {
  cv::Mat3b value;
  cv::Mat3b low;
  cv::Mat3b high;
  cv::Mat1b contrast;
};

Envelope envelope_of(const cv::Mat3b& rgb) {
  Envelope envelope;
  cv::GaussianBlur(rgb, envelope.value, {3, 3}, 0, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  cv::erode(envelope.value, envelope.low, cv::Mat());
  cv::dilate(envelope.value, envelope.high, cv::Mat());
  cv::dilate(greatest_channel(envelope.high - envelope.low), envelope.contrast, cv::Mat());
  return envelope;
}

// Each is twice as wide as the one before.
constexpr int kContrastBins = 7;

int contrast_bin(int contrast) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(contrast) / 4));
}

using LevelCounts = std::array<int, 256>;

// None for fewer than `least` pixels.
std::optional<double> usual_level(LevelCounts up_to, int least) {
  constexpr double kUsual = 0.65;
  std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
  if (up_to.back() < least) return std::nullopt;
  // Between whole levels, so that it does not jump.
  const double rank = kUsual * up_to.back();
  const auto level = std::ranges::lower_bound(up_to, cvCeil(rank)) - up_to.begin();
  const int below = level > 0 ? up_to[level - 1] : 0;
  return std::max(0.0, static_cast<double>(level) - 0.5 + (rank - below) / (up_to[level] - below));
}

// A bin with few pixels takes the figure of the one before, or else of the first that has enough.
// On a small object none has, and all pixels count together.
std::array<double, kContrastBins> usual_differences(const PixelDifference& difference,
                                                    const cv::Mat1b& where) {
  constexpr int kFewPixels = 60;
  std::array<LevelCounts, kContrastBins> counts{};
  for (int y = 0; y < where.rows; ++y) {
    for (int x = 0; x < where.cols; ++x) {
      if (where(y, x) != 0)
        ++counts[contrast_bin(difference.contrast(y, x))][difference.plain(y, x)];
    }
  }
  LevelCounts all{};
  std::array<std::optional<double>, kContrastBins> own;
  std::optional<double> first;
  for (int bin = 0; bin < kContrastBins; ++bin) {
    std::ranges::transform(all, counts[bin], all.begin(), std::plus());
    own[bin] = usual_level(counts[bin], kFewPixels);
    if (!first) first = own[bin];
  }
  const double at_start = first ? *first : usual_level(all, 1).value_or(0);
  std::array<double, kContrastBins> usual{};
  for (int bin = 0; bin < kContrastBins; ++bin)
    usual[bin] = own[bin].value_or(bin > 0 ? usual[bin - 1] : at_start);
  return usual;
}

}  // namespace

cv::Mat greatest_channel(const cv::Mat& pixels) {
  std::array<cv::Mat, 3> channels;
  cv::split(pixels, channels.data());
  return cv::max(channels[0], cv::max(channels[1], channels[2]));
}

cv::Mat1b greatest_difference(const cv::Mat3b& a, const cv::Mat3b& b) {
  cv::Mat apart;
  cv::absdiff(a, b, apart);
  return greatest_channel(apart);
}

PixelDifference pixel_difference(const cv::Mat3b& source, const cv::Mat3b& target) {
  constexpr double kLightError = 0.02;
  Envelope a;
  Envelope b;
  side_by_side([&] { a = envelope_of(source); }, [&] { b = envelope_of(target); });
  // Bytes saturate, so each difference is 0 within the other's envelope.
  const auto outside = [](const Envelope& one, const Envelope& other) {
    return cv::Mat(cv::max(cv::Mat(one.value - other.high), cv::Mat(other.low - one.value)));
  };
  cv::Mat excess;
  cv::addWeighted(cv::max(outside(a, b), outside(b, a)), 1, b.value, -kLightError, 0, excess);
  return {greatest_difference(a.value, b.value), greatest_channel(excess),
          cv::Mat1b(cv::min(cv::Mat(a.contrast), cv::Mat(b.contrast)))};
}

cv::Mat1f strength_of(const PixelDifference& difference, const cv::Mat1b& where,
                      const Tolerance& tolerance) {
  const std::array<double, kContrastBins> usual = usual_differences(difference, where);
  std::array<float, 256> per_level{};
  for (int contrast = 0; contrast < 256; ++contrast) {
    const double allowed = tolerance.least + tolerance.noise * usual[contrast_bin(contrast)] +
                           tolerance.share * contrast;
    per_level[contrast] = static_cast<float>(1 / std::min(allowed, tolerance.most));
  }
  cv::Mat1f strength(where.size());
  for (int y = 0; y < where.rows; ++y) {
    const uchar* excess = difference.excess[y];
    const uchar* contrast = difference.contrast[y];
    float* row = strength[y];
    for (int x = 0; x < where.cols; ++x)
      row[x] = per_level[contrast[x]] * static_cast<float>(excess[x]);
  }
  // A lone pixel is noise, and a line is not.
  cv::GaussianBlur(strength, strength, {5, 5}, 1);
  return strength;
}

double quantile(const cv::Mat1f& values, const cv::Mat1b& where, double share) {
  constexpr double kEnough = 20'000;
  const int step = std::max(1, cvFloor(std::sqrt(cv::countNonZero(where) / kEnough)));
  std::vector<float> taken;
  for (int y = 0; y < where.rows; y += step) {
    for (int x = 0; x < where.cols; x += step) {
      if (where(y, x) != 0) taken.push_back(values(y, x));
    }
  }
  if (taken.empty()) return 0;
  const auto at = taken.begin() + cvFloor(share * static_cast<double>(taken.size() - 1));
  std::ranges::nth_element(taken, at);
  return *at;
}

cv::Mat1f shrunk_by_maximum(const cv::Mat1f& values, cv::Size size) {
  std::vector<int> columns(values.cols);
  for (int x = 0; x < values.cols; ++x) columns[x] = cvFloor((x + 0.5) * size.width / values.cols);
  cv::Mat1f result(size, 0);
  for (int y = 0; y < values.rows; ++y) {
    float* row = result[cvFloor((y + 0.5) * size.height / values.rows)];
    const float* from = values[y];
    for (int x = 0; x < values.cols; ++x) row[columns[x]] = std::max(row[columns[x]], from[x]);
  }
  return result;
}

}  // namespace ads
