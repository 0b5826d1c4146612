#include "core/analysis/inspection/place_model.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/in_order.h"
#include "core/image/regions.h"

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
cv::Mat3f coarse_colours(const cv::Mat3b& picture, const cv::Mat1b& where) {
  constexpr int kCells = 24;
  const cv::Rect box = cv::boundingRect(where);
  cv::Mat3b only(box.size(), cv::Vec3b());
  picture(box).copyTo(only, where(box));
  cv::resize(only, only, {kCells, kCells}, 0, 0, cv::INTER_AREA);
  cv::Mat3f colours;
  cv::normalize(cv::Mat3f(only), colours, 1, 0, cv::NORM_L1);
  return colours;
}

std::vector<size_t> nearest_pictures(const PartView& part, const PlaceModel& model,
                                     std::optional<size_t> left_out, size_t count) {
  const cv::Mat1b seen(model.object & part.seen);
  const cv::Mat1b& where = cv::countNonZero(seen) > 0 ? seen : model.object;
  const cv::Mat3f colours = coarse_colours(part.picture, where);
  std::vector<size_t> order;
  std::vector<double> distances;
  for (size_t i = 0; i < model.pictures.size(); ++i) {
    distances.push_back(cv::norm(colours, coarse_colours(model.pictures[i], where), cv::NORM_L1));
    if (i != left_out) order.push_back(i);
  }
  std::ranges::stable_sort(order, {}, [&](size_t i) { return distances[i]; });
  order.resize(std::min(order.size(), count));
  return order;
}

// The logarithm of the usual gain from one picture to the other. None if too few of the pixels
// `where` are far enough from black and from white to tell.
std::optional<double> usual_gain(const cv::Mat3b& from, const cv::Mat3b& to, const cv::Mat1b& where,
                                 double least_pixels) {
  constexpr int kDarkest = 20;
  constexpr int kLightest = 245;
  const cv::Mat1b before = greatest_channel(from);
  const cv::Mat1b after = greatest_channel(to);
  const cv::Mat1b told(where & (cv::min(before, after) > kDarkest) &
                       (cv::max(before, after) < kLightest));
  if (cv::countNonZero(told) < std::max(least_pixels, cv::countNonZero(where) / 2.0)) return {};
  cv::Mat1f gains(told.size(), 1);
  for (int i = 0; i < told.size().area(); ++i) {
    if (told(i) != 0) gains(i) = linear_light(after(i)) / linear_light(before(i));
  }
  return std::log(quantile(gains, told, 0.5));
}

// Exposure changes the surroundings too, and tarnish does not. Where they cannot tell, an even
// change counts as exposure.
cv::Mat1f beyond_exposure(const Light& light, const cv::Mat3b& good, const PartView& part,
                          const cv::Mat1b& object) {
  const double size = size_of(object);
  const cv::Mat1b where(object & part.object & part.seen);
  cv::Mat1f field = light.log_brightness_at(object.size());
  field -= quantile(field, where, 0.5);
  const cv::Mat1b around(part.seen & ~widened(object | part.object, 0.04 * size));
  const auto own = usual_gain(good, part.picture, where, 1);
  const auto shared = usual_gain(good, part.picture, around, 0.1 * size * size);
  if (own && shared) field += *own - *shared;
  return cv::Mat1f(field.setTo(0, ~eroded(where, 0.03 * size)));
}

// At each place, the least difference from any of the nearest good parts.
struct Likeness {
  cv::Mat3f strength;  // By scale.
  cv::Mat1f light;
  size_t nearest = 0;
  cv::Mat3b lit = {};  // The nearest, in the part's light.
};

Likeness against_nearest(const PartView& part, const PlaceModel& model,
                         std::optional<size_t> left_out, const PlaceOptions& options) {
  const std::vector<size_t> nearest = nearest_pictures(part, model, left_out, options.neighbours);
  const cv::Mat1b where((model.object | part.object) & part.seen);
  std::vector<Likeness> each(nearest.size());
  in_parallel(static_cast<int>(nearest.size()), [&](int i) {
    const cv::Mat3b& good = model.pictures[nearest[i]];
    const Light light = fit_light(good, part.picture, where, size_of(model.object), options.light);
    const cv::Mat3b lit = relit(good, part.picture, light);
    each[i] = {
        surface_strength({lit, part.picture}, where, part.seen, options.differences).by_scale,
        beyond_exposure(light, good, part, model.object), nearest[i], lit};
  });
  Likeness least = each.front();
  for (const Likeness& one : each) {
    least.strength = cv::min(least.strength, one.strength);
    one.light.copyTo(least.light, cv::abs(one.light) < cv::abs(least.light));
  }
  return least;
}

cv::Mat1f squared_lengths(const cv::Mat2f& shifts) {
  cv::Mat1f squares;
  cv::transform(shifts.mul(shifts), squares, cv::Matx12f(1, 1));
  return squares;
}

// `sums` with a good part added, or with a `weight` of -1 taken out.
PlaceSums counted_in(const PlaceSums& sums, const PartView& part, const cv::Mat3f& strength,
                     double reach, double weight) {
  const auto plus = [weight](const cv::Mat& sum, const cv::Mat& term) {
    return sum.empty() ? term.clone() : cv::Mat(sum + weight * term);
  };
  const cv::Mat wide = widened(strength, reach);
  return {plus(sums.surface_squares, wide.mul(wide)),
          plus(sums.shifts, part.shifts),
          plus(sums.shift_squares, squared_lengths(part.shifts)),
          sums.worst_squares + weight * part.worst * part.worst,
          sums.stretch + weight * part.stretch.value_or(cv::Vec2d()),
          sums.count + weight};
}

cv::Mat root_of(const cv::Mat& squares) {
  cv::Mat root;
  cv::sqrt(cv::max(squares, cv::Scalar::all(0)), root);
  return root;
}

// By scale. A flaw covers little, so it hardly raises this.
cv::Scalar usual_strength(const cv::Mat3f& strength, const cv::Mat1b& where, double size,
                          const PlaceOptions& options) {
  std::array<cv::Mat, 3> scales;
  cv::split(widened(strength, options.reach * size), scales.data());
  cv::Scalar usual;
  for (int i = 0; i < 3; ++i) usual[i] = quantile(scales.at(i), where, options.usual_share);
  return usual;
}

cv::Mat1f displacements(const PartView& part, const PlaceSums& sums, const cv::Mat1b& where,
                        double size, const PlaceOptions& options) {
  const cv::Mat2f mean(sums.shifts / sums.count);
  cv::Mat1f spread = root_of(sums.shift_squares / sums.count - squared_lengths(mean));
  cv::Mat1f length = root_of(squared_lengths(cv::Mat2f(part.shifts - mean)));
  cv::resize(spread, spread, where.size());
  cv::resize(length, length, where.size());
  spread = cv::max(spread, quantile(length, where, options.usual_shift_share));
  cv::Mat1f moved(length / (options.least_shift * size + options.shift_spread * spread));
  return cv::Mat1f(moved.setTo(0, ~where));
}

PlaceScores weighed(const PartView& part, const Likeness& likeness, const PlaceModel& model,
                    const PlaceSums& sums, const PlaceOptions& options) {
  const double size = size_of(model.object);
  const bool alone = model.pictures.size() == 1;
  const cv::Mat1b where(model.object & part.seen);
  const cv::Mat varies = root_of(sums.surface_squares / sums.count);
  const cv::Scalar usual = usual_strength(likeness.strength, where, size, options);
  const cv::Scalar learnt = options.overall_spread * cv::mean(varies, where);
  cv::Scalar anywhere;
  for (int i = 0; i < 3; ++i)
    anywhere[i] =
        1 + std::max(learnt[i], options.own_spread * std::min(usual[i], model.most_usual[i]));
  cv::Mat1f surface =
      greatest_channel(likeness.strength / cv::Mat(anywhere + options.surface_spread * varies));
  surface.setTo(0, ~widened(model.object | part.object, options.reach * size));

  PlaceScores scores{{.target_from_grid = {},
                      .pictures = {likeness.lit, part.picture},
                      .objects = {model.object, part.object},
                      .unlit_source = model.pictures[likeness.nearest],
                      .seen = part.seen,
                      .surface = surface,
                      .moved = displacements(part, sums, where, size, options)},
                     likeness.light,
                     part.stretch.value_or(cv::Vec2d()) - sums.stretch / sums.count,
                     {},
                     likeness.nearest};
  CueValues& cues = scores.cues;
  cues[Cue::surface] = cv::norm(surface, cv::NORM_INF);
  cues[Cue::moved] = cv::norm(scores.differences.moved, cv::NORM_INF);
  const double usual_worst = std::sqrt(std::max(0.0, sums.worst_squares) / sums.count);
  // The comparison's own tolerances are finer than these by about this factor.
  constexpr double kFiner = 3;
  cues[Cue::detail] = part.worst / (alone ? 1 + kFiner * (anywhere[0] - 1)
                                          : 1 + options.surface_spread * usual_worst);
  cues[Cue::light] = cv::norm(scores.light, cv::NORM_INF);
  if (part.stretch) cues[Cue::proportions] = cv::norm(scores.stretch);
  return scores;
}

}  // namespace

LearntPlaces learn_places(const std::vector<PartView>& good, const cv::Mat1b& object,
                          const Progress& progress, const PlaceOptions& options) {
  LearntPlaces learnt{{object, {}, {}}, {}};
  PlaceModel& model = learnt.model;
  for (const PartView& part : good) model.pictures.push_back(part.picture);
  const double reach = options.reach * size_of(object);
  if (good.size() == 1) {
    model.sums = counted_in({}, good[0], cv::Mat3f(object.size(), cv::Vec3f()), reach, 1);
    return learnt;
  }

  std::vector<Likeness> likenesses;
  in_order(
      progress, "Learning how they vary", good.size(),
      [&](size_t i) { return against_nearest(good[i], model, i, options); },
      [&](size_t i, const Likeness& likeness) {
        likenesses.push_back(likeness);
        model.sums = counted_in(model.sums, good[i], likeness.strength, reach, 1);
      });
  std::vector<cv::Scalar> usual;
  usual.reserve(good.size());
  for (size_t i = 0; i < good.size(); ++i) {
    usual.push_back(usual_strength(likenesses[i].strength, cv::Mat1b(object & good[i].seen),
                                   size_of(object), options));
  }
  for (int scale = 0; scale < 3; ++scale) {
    std::ranges::sort(usual, std::greater(), [&](const cv::Scalar& one) { return one[scale]; });
    model.most_usual[scale] = usual[1][scale];  // So that no one part decides it.
  }
  for (size_t i = 0; i < good.size(); ++i) {
    const PlaceSums others = counted_in(model.sums, good[i], likenesses[i].strength, reach, -1);
    learnt.left_out.push_back(weighed(good[i], likenesses[i], model, others, options).cues);
  }
  return learnt;
}

PlaceScores score_places(const PartView& part, const PlaceModel& model,
                         const PlaceOptions& options) {
  return weighed(part, against_nearest(part, model, {}, options), model, model.sums, options);
}

}  // namespace ads
