#include "core/collection/search_sketch.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/features/crop.h"
#include "core/image/resample.h"

namespace ads {
namespace {

constexpr int kThumbnailSide = 24;
const cv::Size kThumbnailSize(kThumbnailSide, kThumbnailSide);

using SketchCell = cv::Vec<uchar, 5>;
constexpr int kSpreadChannel = 3;
constexpr int kObjectChannel = 4;

Affine thumbnail_framing(const Mask& object) {
  constexpr double kDeviationsAcross = 5.5;
  const cv::Moments m = cv::moments(object.pixels());
  // A pixel has a spread of its own, so that a line of them still has a width.
  const cv::Matx22d spread =
      cv::Matx22d(m.mu20, m.mu11, m.mu11, m.mu02) * (1 / m.m00) + cv::Matx22d::eye() * (1.0 / 12);
  const Affine image_from_mask = resizing(object.image_size(), object.pixels().size());
  const cv::Matx22d c = image_from_mask.linear * spread * image_from_mask.linear.t();
  const double area = std::sqrt(cv::determinant(c));
  const cv::Matx22d root =
      (c + area * cv::Matx22d::eye()) * (1 / std::sqrt(cv::trace(c) + 2 * area));
  return Affine{root * (kDeviationsAcross / kThumbnailSide),
                image_from_mask({m.m10 / m.m00, m.m01 / m.m00})} *
         translation(-centre_of(kThumbnailSize));
}

cv::Mat thumbnail_of(const cv::Mat3b& rgb, const Mask& object, const Affine& image_from_thumbnail) {
  const cv::Size fine = kThumbnailSize * 4;
  const Affine image_from_fine = image_from_thumbnail * resizing(kThumbnailSize, fine);
  const auto by_cell = [](const cv::Mat& values) {
    cv::Mat means;
    cv::resize(values, means, kThumbnailSize, 0, 0, cv::INTER_AREA);
    return means;
  };
  const cv::Mat3f colours = resample(rgb, image_from_fine, fine);
  const cv::Mat3f means = by_cell(colours);
  cv::Mat1f spread;
  cv::transform(by_cell(colours.mul(colours)) - means.mul(means), spread,
                cv::Matx13f::all(1.F / 3));
  cv::sqrt(cv::abs(spread), spread);
  cv::Mat thumbnail;
  cv::merge(std::vector<cv::Mat>{cv::Mat3b(means), cv::Mat1b(spread),
                                 by_cell(object.sample(image_from_fine, fine))},
            thumbnail);
  return thumbnail;
}

// How two thumbnails differ.
struct Mismatch {
  double silhouette = 0;  // One less their IoU.
  double colour = 0;      // The mean squared error on both objects, as `a` has it.
};

Mismatch mismatch_of(const cv::Mat& first, const cv::Mat& second) {
  double both = 1;
  double either = 1;
  double squares = 0;
  for (int i = 0; i < kThumbnailSize.area(); ++i) {
    const SketchCell& a = first.ptr<SketchCell>()[i];
    const SketchCell& b = second.ptr<SketchCell>()[i];
    const int shared = std::min(a[kObjectChannel], b[kObjectChannel]);
    both += shared;
    either += std::max(a[kObjectChannel], b[kObjectChannel]);
    int square =
        3 * (a[kSpreadChannel] * a[kSpreadChannel] + b[kSpreadChannel] * b[kSpreadChannel]) / 2;
    for (int c = 0; c < 3; ++c) square += (a[c] - b[c]) * (a[c] - b[c]);
    squares += shared * square;
  }
  return {1 - both / either, squares / both / (3 * 255 * 255)};
}

}  // namespace

std::optional<Sketch> sketch_of(Engine& engine, const Image& image, const Mask* mask) {
  const bool given = mask != nullptr && !mask->empty();
  const cv::Rect shown =
      given ? cv::Rect(with_margin(mask->box(), image.size())) & cv::Rect({}, image.size())
            : cv::Rect();
  const Description seen = engine.describe(shown.empty() ? image : Image{image.rgb(shown)}, {});
  if (seen.kind.empty()) return std::nullopt;
  const Mask& found = given ? *mask : seen.object;
  const Mask object = found.empty() ? Mask::whole(image.size()) : found;
  const Affine framing = thumbnail_framing(object);
  return Sketch{seen.kind, image.size(), framing, thumbnail_of(image.rgb, object, framing)};
}

SketchMatcher::SketchMatcher(Sketch query, Difference by) : query_(std::move(query)), by_(by) {
  constexpr int kDegreesApart = 10;
  std::vector<cv::Mat> channels;
  cv::split(query_.thumbnail, channels);
  for (const double hand : {1, -1}) {
    for (int degrees = -180; degrees < 180; degrees += kDegreesApart) {
      View view{about(centre_of(kThumbnailSize), rotation(degrees) * scaling(hand, 1)), {}};
      std::vector<cv::Mat> turned(channels.size());
      std::ranges::transform(channels, turned.begin(), [&](const cv::Mat& channel) {
        return resample(channel, view.thumbnail_from_view, kThumbnailSize, Beyond::zero);
      });
      cv::merge(turned, view.pixels);
      views_.push_back(view);
    }
  }
}

double SketchMatcher::cost_of(const Sketch& target) const {
  // A round thumbnail fits at any turn, and most objects stand upright.
  constexpr double kCostPerDegree = 0.2 / 57.3;
  constexpr double kCostOfMirror = 0.05;
  const Point centroid = query_.image_from_thumbnail(centre_of(kThumbnailSize));
  const Affine view_from_target = target.image_from_thumbnail.inverse();
  double least = HUGE_VAL;
  Measures guess;
  for (const View& view : views_) {
    const Pose pose =
        measure_pose(query_.image_from_thumbnail * view.thumbnail_from_view * view_from_target,
                     query_.size, target.size, centroid, Convention::object);
    const double prior =
        kCostPerDegree * std::abs(pose.theta) + (pose.mirrored ? kCostOfMirror : 0);
    if (prior >= least) continue;
    const auto [silhouette, colour] = mismatch_of(view.pixels, target.thumbnail);
    if (prior + silhouette + colour >= least) continue;
    least = prior + silhouette + colour;
    guess = {.pose = pose, .d = silhouette, .a = colour};
  }
  // Below these, neither a guess nor the likeness of kinds tells images apart.
  constexpr std::array kNoiseOfGuess{0.05, 0.02, 0.001};
  constexpr double kNoiseOfKind = 0.02;
  // Another kind of object is unreliable, and ranks last however little it differs.
  return (distance(guess, by_).value() + kNoiseOfGuess.at(static_cast<size_t>(by_))) *
         (1 - query_.kind.dot(target.kind) + kNoiseOfKind);
}

}  // namespace ads
