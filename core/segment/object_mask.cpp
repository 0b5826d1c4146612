#include "core/segment/object_mask.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

constexpr size_t kMostProposals = 8;

// For each pixel, the log-odds of "object" from its colour alone, by the two sides' histograms.
cv::Mat1f palette_odds(const cv::Mat1f& logits, const cv::Mat3b& rgb) {
  constexpr float kWeight = 0.6;
  constexpr float kLimit = 5;
  constexpr int kLevels = 16;
  const auto bin_of = [](const cv::Vec3b& c) {
    return cv::Point(c[2] / kLevels, c[0] / kLevels * kLevels + c[1] / kLevels);
  };
  cv::Mat2f counts(kLevels * kLevels, kLevels, cv::Vec2f());
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      if (std::abs(logits(y, x)) > 1) ++counts(bin_of(rgb(y, x)))[logits(y, x) > 0 ? 1 : 0];
    }
  }
  const cv::Scalar totals = cv::sum(counts) + cv::Scalar::all(1);
  cv::Mat1f by_bin(counts.size());
  for (int i = 0; i < static_cast<int>(counts.total()); ++i) {
    constexpr double kUnseen = 2e-4;
    const auto odds = static_cast<float>(
        std::log((counts(i)[1] / totals[1] + kUnseen) / (counts(i)[0] / totals[0] + kUnseen)));
    by_bin(i) = kWeight * std::clamp(odds, -kLimit, kLimit);
  }
  cv::Mat1f odds(rgb.size());
  std::transform(rgb.begin(), rgb.end(), odds.begin(),
                 [&](const cv::Vec3b& colour) { return by_bin(bin_of(colour)); });
  return odds;
}

// A few rounds of mean-field inference: each doubtful pixel listens to neighbours of its colour.
cv::Mat1f settled(const cv::Mat1f& prior, const std::vector<cv::Point>& doubtful,
                  const cv::Mat3b& rgb) {
  constexpr int kReach = 6;
  constexpr int kStep = 2;
  constexpr int kRounds = 3;
  constexpr float kPull = 5;           // The most log-odds that they can add.
  constexpr float kColourSpread = 14;  // Neighbours this far apart weigh 1/e.
  // By the sum of the channels' absolute differences.
  std::array<float, 3 * 255 + 1> likeness{};
  for (size_t i = 0; i < likeness.size(); ++i) {
    likeness[i] = std::exp(-static_cast<float>(i) / kColourSpread);
  }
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
    in_parallel(static_cast<int>(doubtful.size()), [&](int i) { settle(doubtful[i]); });
  }
  return belief;
}

}  // namespace

cv::Mat1f only_expected(const cv::Mat1f& logits, const cv::Mat1b& expected) {
  constexpr double kLeastShared = 0.4;  // Of the proposal, or of the expected mask.
  const cv::Mat1b wanted = hardened(expected);
  cv::Mat1b kept(logits.size(), 0);
  for (const ObjectProposal& proposal : object_proposals(logits)) {
    const int smaller = std::min(cv::countNonZero(proposal.region), cv::countNonZero(wanted));
    if (cv::countNonZero(proposal.region & wanted) > kLeastShared * smaller)
      kept |= proposal.region;
  }
  return logits.clone().setTo(-2 * kSureLogit, ~dilated_by_square(kept, 4));
}

cv::Mat1f sigmoid(const cv::Mat1f& logits) {
  cv::Mat1f odds_against;
  cv::exp(-logits, odds_against);
  return cv::Mat1f(1 / (1 + odds_against));
}

Mask ObjectProposal::in_image(const Crop& crop, cv::Size image) const {
  return mask_in_image(region, crop.image_from_cells(region.size()), image);
}

std::vector<ObjectProposal> object_proposals(const cv::Mat1f& logits) {
  // Pieces that nearly touch are one proposal: the head often breaks a handle or a leg.
  const cv::Mat1b object(logits > 0);
  cv::Mat1i labels;
  std::vector<double> weights(cv::connectedComponents(dilated_by_square(object, 1), labels));

  const cv::Mat1f belief = sigmoid(logits);
  for (int y = 0; y < logits.rows; ++y) {
    for (int x = 0; x < logits.cols; ++x) {
      if (object(y, x) == 0) continue;
      // Photographers tend to put their subject near the middle.
      const Point off_centre((x + 0.5) / logits.cols - 0.5, (y + 0.5) / logits.rows - 0.5);
      weights[labels(y, x)] += (2 * belief(y, x) - 1) * std::exp(-3 * off_centre.dot(off_centre));
    }
  }
  std::vector<int> order(weights.size() - 1);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::stable_sort(order, std::greater(), [&](int label) { return weights[label]; });
  order.resize(std::min(order.size(), kMostProposals));
  std::vector<ObjectProposal> proposals;
  proposals.reserve(order.size());
  for (const int label : order) {
    proposals.push_back({cv::Mat1b(object & (labels == label)),
                         weights[label] / std::max(weights[order[0]], 1e-9)});
  }
  return proposals;
}

cv::Mat1b object_mask(const cv::Mat1f& logits, const cv::Mat3b& rgb) {
  cv::Mat1f prior;
  cv::resize(logits, prior, rgb.size(), 0, 0, cv::INTER_LINEAR);
  const cv::Mat1b unsure(cv::abs(prior) < kSureLogit);
  cv::add(prior, palette_odds(prior, rgb), prior, unsure);
  std::vector<cv::Point> doubtful;
  cv::findNonZero(unsure, doubtful);

  cv::Mat1f belief = settled(prior, doubtful, rgb);
  cv::GaussianBlur(belief, belief, {}, 0.8);
  cv::Mat1b mask;
  belief.convertTo(mask, CV_8U, 255);
  return mask;
}

Mask mask_in_image(const cv::Mat1b& in_view, const Affine& image_from_view, cv::Size image) {
  // As fine as the measuring grid, or its box would jump by a cell as the object moves by a pixel.
  cv::Mat1b pixels(reduced(image, 1024), 0);
  const Affine pixels_from_view = resizing(pixels.size(), image) * image_from_view;
  const cv::Rect2d shown = cv::boundingRect(in_view);
  const cv::Rect part =
      (cv::Rect(transformed_box(pixels_from_view, {shown.tl() - Point(1, 1), shown.br()})) +
       cv::Size(3, 3) - cv::Point(1, 1)) &
      cv::Rect({}, pixels.size());
  if (!part.empty()) {
    resample(in_view, pixels_from_view.inverse() * translation(part.tl()), part.size(),
             Beyond::zero)
        .copyTo(pixels(part));
  }
  return {pixels, image};
}

}  // namespace ads
