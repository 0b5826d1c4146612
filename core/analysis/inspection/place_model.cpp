#include "core/analysis/inspection/reference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "core/base/in_order.h"

namespace ads {
namespace {

double size_of(const cv::Mat1b& object) {
  return std::sqrt(cv::countNonZero(object));
}

cv::Mat widened(const cv::Mat& values, double reach) {
  const int side = 2 * cvCeil(reach) + 1;
  cv::Mat result;
  cv::dilate(values, result, cv::Mat1b(side, side, 1));
  return result;
}

// The mean colours of coarse cells, at one overall brightness.
cv::Mat3f coarse_colours(const cv::Mat3b& picture, const cv::Mat1b& object) {
  constexpr int kCells = 24;
  const cv::Rect box = cv::boundingRect(object);
  cv::Mat3b only(box.size(), cv::Vec3b());
  picture(box).copyTo(only, object(box));
  cv::resize(only, only, {kCells, kCells}, 0, 0, cv::INTER_AREA);
  cv::Mat3f colours;
  cv::normalize(cv::Mat3f(only), colours, 1, 0, cv::NORM_L1);
  return colours;
}

// At each place, the least strength against any of the nearest good parts.
struct Likeness {
  cv::Mat3f strength;  // By scale.
  cv::Mat3b nearest;   // In the part's light.
  cv::Mat3b unlit = {};
};

Likeness against_nearest(const PartView& part, const Reference& reference,
                         std::optional<size_t> left_out, const ReferenceOptions& options) {
  const cv::Mat3f colours = coarse_colours(part.picture, reference.object);
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < reference.pictures.size(); ++i) {
    if (i != left_out)
      order.emplace_back(
          cv::norm(colours, coarse_colours(reference.pictures[i], reference.object), cv::NORM_L1),
          i);
  }
  std::ranges::sort(order);
  order.resize(std::min<size_t>(order.size(), options.neighbours));

  Likeness result;
  const cv::Mat1b where((reference.object | part.object) & part.seen);
  for (const auto& [distance, i] : order) {
    const cv::Mat3b& good = reference.pictures[i];
    const cv::Mat3b lit =
        relit(good, part.picture,
              fit_light(good, part.picture, where, size_of(reference.object), options.light));
    const cv::Mat3f strength =
        surface_strength({lit, part.picture}, where, part.seen, options.differences).by_scale;
    if (result.nearest.empty()) result = {strength, lit, good};
    result.strength = cv::min(result.strength, strength);
  }
  return result;
}

cv::Mat1f squared_lengths(const cv::Mat2f& shifts) {
  cv::Mat1f squares;
  cv::transform(shifts.mul(shifts), squares, cv::Matx12f(1, 1));
  return squares;
}

cv::Mat3f surface_term(const cv::Mat3f& strength, double size, const ReferenceOptions& options) {
  const cv::Mat wide = widened(strength, options.reach * size);
  return cv::Mat3f(wide.mul(wide));
}

// Adds a good part to the sums, or with a `weight` of -1 takes it out.
void count_in(Reference& reference, const PartView& part, const cv::Mat3f& strength, double weight,
              const ReferenceOptions& options) {
  const auto plus = [weight](const cv::Mat& sum, const cv::Mat& term) {
    return sum.empty() ? term.clone() : cv::Mat(sum + weight * term);
  };
  reference.surface_squares =
      plus(reference.surface_squares, surface_term(strength, size_of(reference.object), options));
  reference.shift_sum = plus(reference.shift_sum, part.shifts);
  reference.shift_squares = plus(reference.shift_squares, squared_lengths(part.shifts));
  reference.worst_squares += weight * part.worst * part.worst;
}

cv::Mat root_of(const cv::Mat& squares) {
  cv::Mat root;
  cv::sqrt(cv::max(squares, cv::Scalar::all(0)), root);
  return root;
}

// `reference` sums over `count` good parts.
AnomalyScore weighed(const PartView& part, const Likeness& likeness, const Reference& reference,
                     double count, const ReferenceOptions& options) {
  const double size = size_of(reference.object);
  AnomalyScore result;
  DifferenceMap& differences = result.differences;
  differences.pictures = {likeness.nearest, part.picture};
  differences.objects = {reference.object, part.object};
  differences.unlit_source = likeness.unlit;
  differences.seen = part.seen;
  const cv::Mat varies = root_of(reference.surface_squares / count);
  const cv::Scalar anywhere =
      cv::Scalar::all(1) + options.overall_spread * cv::mean(varies, reference.object);
  differences.surface =
      greatest_channel(likeness.strength / cv::Mat(anywhere + options.surface_spread * varies));

  const cv::Mat2f mean(reference.shift_sum / count);
  const cv::Mat1f spread = root_of(reference.shift_squares / count - squared_lengths(mean));
  const cv::Mat1f moved(root_of(squared_lengths(cv::Mat2f(part.shifts - mean))) /
                        (options.least_shift * size + options.shift_spread * spread));
  cv::resize(moved, differences.moved, reference.object.size());
  differences.moved.setTo(0, ~(reference.object & part.seen));

  result.detail = part.worst / (1 + options.surface_spread *
                                        std::sqrt(std::max(0.0, reference.worst_squares) / count));
  const cv::Mat near = widened(reference.object | part.object, options.reach * size);
  result.score = std::max({result.detail, cv::norm(differences.surface, cv::NORM_INF, near),
                           cv::norm(differences.moved, cv::NORM_INF)});
  return result;
}

}  // namespace

Reference learn_reference(const std::vector<PartView>& good, const cv::Mat1b& object,
                          const Progress& progress, const ReferenceOptions& options) {
  Reference reference;
  reference.object = object;
  for (const PartView& part : good) reference.pictures.push_back(part.picture);
  if (good.size() == 1) {
    count_in(reference, good[0], cv::Mat3f(object.size(), cv::Vec3f()), 1, options);
    return reference;
  }

  std::vector<cv::Mat3f> strengths;
  in_order(
      progress, "Learning how they vary", good.size(),
      [&](size_t i) { return against_nearest(good[i], reference, i, options).strength; },
      [&](size_t, const cv::Mat3f& strength) { strengths.push_back(strength); });
  for (size_t i = 0; i < good.size(); ++i) count_in(reference, good[i], strengths[i], 1, options);
  for (size_t i = 0; i < good.size(); ++i) {
    Reference others = reference;
    count_in(others, good[i], strengths[i], -1, options);
    reference.good_scores.push_back(
        weighed(good[i], {strengths[i], {}}, others, static_cast<double>(good.size() - 1), options)
            .score);
  }
  return reference;
}

AnomalyScore anomaly_score(const PartView& part, const Reference& reference,
                           const ReferenceOptions& options) {
  return weighed(part, against_nearest(part, reference, {}, options), reference,
                 static_cast<double>(reference.pictures.size()), options);
}

ScoreLimit limit_for(std::vector<double> good_scores, double false_alarms) {
  // Copies of one file would set a limit of 0, which every other photograph exceeds.
  constexpr double kLeastLimit = 0.25;
  // Too few good parts have not shown all that is normal, so their highest score is not enough.
  constexpr double kMarginForFew = 1.25;
  std::ranges::sort(good_scores, std::greater());
  const auto places = static_cast<double>(good_scores.size() + 1);
  const auto k = static_cast<size_t>(false_alarms * places + 1e-9);
  if (k == 0)
    return {std::max(1.0, good_scores.empty() ? 0 : kMarginForFew * good_scores[0]), 1 / places};
  return {std::max(kLeastLimit, good_scores.at(std::min(k, good_scores.size()) - 1)), false_alarms};
}

}  // namespace ads
