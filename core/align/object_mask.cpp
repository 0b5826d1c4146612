#include "core/align/object_mask.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "core/geometry/affine.h"

namespace ads {
namespace {

cv::Mat1f sigmoid(const cv::Mat1f& logits) {
  cv::Mat1f odds_against;
  cv::exp(-logits, odds_against);
  return cv::Mat1f(1 / (1 + odds_against));
}

}  // namespace

MainObject main_object(const cv::Mat1f& logits) {
  // Pieces that nearly touch are one thing: the head often breaks a handle or a leg.
  const cv::Mat1b object(logits > 0);
  cv::Mat1b grown;
  cv::dilate(object, grown, cv::Mat());
  cv::Mat1i labels;
  std::vector<double> weights(cv::connectedComponents(grown, labels));
  if (weights.size() < 2) return {object};

  const cv::Mat1f belief = sigmoid(logits);
  for (int y = 0; y < logits.rows; ++y) {
    for (int x = 0; x < logits.cols; ++x) {
      if (object(y, x) == 0) continue;
      // Photographers tend to put their subject near the middle.
      const Point off_centre((x + 0.5) / logits.cols - 0.5, (y + 0.5) / logits.rows - 0.5);
      weights[labels(y, x)] += (2 * belief(y, x) - 1) * std::exp(-3 * off_centre.dot(off_centre));
    }
  }
  const auto best = std::max_element(weights.begin() + 1, weights.end());
  const double own = std::exchange(*best, 0);
  return {cv::Mat1b(object & (labels == static_cast<int>(best - weights.begin()))),
          std::ranges::max(weights) / std::max(own, 1e-9)};
}

cv::Mat1b snapped_to_edges(const cv::Mat1f& logits, const cv::Mat3b& rgb) {
  constexpr int kReach = 6;
  constexpr int kStep = 2;
  constexpr int kRounds = 3;
  constexpr float kSure = 4.5;
  constexpr float kPull = 5;
  constexpr float kColourSpread = 14;

  // By the sum of the channels' absolute differences.
  std::array<float, 3 * 255 + 1> likeness{};
  for (size_t i = 0; i < likeness.size(); ++i) {
    likeness[i] = std::exp(-static_cast<float>(i) / kColourSpread);
  }
  cv::Mat1f prior;
  cv::resize(logits, prior, rgb.size(), 0, 0, cv::INTER_LINEAR);
  std::vector<cv::Point> doubtful;
  cv::findNonZero(cv::abs(prior) < kSure, doubtful);

  cv::Mat1f belief = sigmoid(prior);
  for (int round = 0; round < kRounds; ++round) {
    const cv::Mat1f before = belief.clone();
    const auto settle = [&](cv::Point p) {
      const cv::Vec3b& own = rgb(p);
      float vote = 0;
      float total = 1;
      for (int y = p.y - kReach; y <= p.y + kReach; y += kStep) {
        if (y < 0 || y >= rgb.rows) continue;
        for (int x = p.x - kReach; x <= p.x + kReach; x += kStep) {
          if (x < 0 || x >= rgb.cols) continue;
          const cv::Vec3b& other = rgb(y, x);
          const float weight = likeness[std::abs(own[0] - other[0]) + std::abs(own[1] - other[1]) +
                                        std::abs(own[2] - other[2])];
          vote += weight * (2 * before(y, x) - 1);
          total += weight;
        }
      }
      belief(p) = 1 / (1 + std::exp(-prior(p) - kPull * vote / total));
    };
    cv::parallel_for_({0, static_cast<int>(doubtful.size())}, [&](const cv::Range& part) {
      for (int i = part.start; i < part.end; ++i) settle(doubtful[i]);
    });
  }
  cv::Mat1b mask;
  cv::GaussianBlur(belief, belief, {}, 0.8);
  belief.convertTo(mask, CV_8U, 255);
  return mask;
}

}  // namespace ads
