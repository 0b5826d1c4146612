#include "core/training/feature_batches.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/image/image_file.h"
#include "core/image/mask.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/training/random.h"

namespace ads {
namespace {

// Each two objects of a batch make a pair, so six give up to fifteen.
constexpr size_t kObjectsInBatch = 6;
constexpr int kScenesInBatch = 2;
constexpr double kWholePhotoChance = 0.3;
constexpr int kPointsBetweenKeypoints = 10;
constexpr int kPointsInScene = 40;
constexpr int kVoidLabel = 255;

struct PlacedView {
  TrainingView view;
  Affine view_from_image;

  bool shows(Point in_image) const {
    return bounds_of(view.rgb.size()).contains(view_from_image(in_image));
  }
};

// In eighths of a turn.
int azimuths_apart(const KeypointPhoto& a, const KeypointPhoto& b) {
  const int apart = std::abs(a.azimuth - b.azimuth) % 8;
  return std::min(apart, 8 - apart);
}

// Colour must not be what matches.
cv::Mat3b with_colour_jitter(const cv::Mat3b& rgb, cv::RNG& random) {
  const double saturation = chance(random, 0.15) ? 0 : random.uniform(0.6, 1.3);
  const double contrast = random.uniform(0.7, 1.2);
  cv::Matx34d mix;
  for (int out = 0; out < 3; ++out) {
    const double gain = contrast * (saturation > 0 ? random.uniform(0.85, 1.15) : 1);
    for (int in = 0; in < 3; ++in)
      mix(out, in) = gain * ((1 - saturation) / 3 + (in == out ? saturation : 0));
    mix(out, 3) = 110 * (1 - contrast);
  }
  cv::Mat3b result;
  cv::transform(rgb, result, mix);
  return result;
}

PlacedView view_through(const Crop& crop, const LabelledPixels& scene, int key, Framing framing,
                        cv::RNG& random) {
  return {{key, with_colour_jitter(resample(scene.rgb, crop.image_from_crop, crop.size()), random),
           resample(scene.object, crop.image_from_crop, crop.size(), Beyond::zero), framing},
          crop.image_from_crop.inverse()};
}

// In a scene every labelled thing is wanted. Close up only the marked object is: what lies in its
// box of the class under most of its keypoints, so that a rider is no part of a horse.
cv::Mat1b wanted_in(const KeypointPhoto& photo, Framing framing) {
  const cv::Mat values = read_raw_image(photo.labels_path).values;
  if (values.type() != CV_8U)
    throw cannot_read(photo.labels_path, "it does not hold class numbers");
  const cv::Mat1b labels = values;
  cv::Mat1b things((labels != 0) & (labels != kVoidLabel));
  const cv::Rect box = cv::Rect(photo.box) & cv::Rect({}, labels.size());
  if (framing == Framing::close_up) {
    std::array<int, kVoidLabel + 1> votes{};
    for (const Point& p : photo.keypoints) {
      if (std::isnan(p.x)) continue;
      const cv::Rect near = cv::Rect(cvRound(p.x) - 3, cvRound(p.y) - 3, 7, 7) & box;
      if (near.empty()) continue;
      for (const uchar label : cv::Mat1b(labels(near))) ++votes[label];
    }
    const auto label = std::max_element(votes.begin() + 1, votes.end() - 1) - votes.begin();
    things = 0;
    things(box).setTo(255, labels(box) == static_cast<double>(label));
  }
  // VOC's void is a band astride the outline, so its inner half is object.
  return things | (dilated_by_square(things, 2) & (labels == kVoidLabel));
}

// A photograph has four views, each always the same: whole or close up, mirrored or not.
PlacedView keypoint_view(const FeatureData& data, int index, Framing framing, bool mirrored) {
  const KeypointPhoto& photo = data.keypoint_photos[index];
  const int key = 4 * index + (framing == Framing::scene ? 2 : 0) + (mirrored ? 1 : 0);
  cv::RNG random = generator(data.seed, -2 * key - 1);
  const LabelledPixels scene{read_image(photo.path).rgb, wanted_in(photo, framing)};
  const Crop crop = random_crop(photo.box, scene.rgb.size(), framing, random);
  const double degrees = random.gaussian(framing == Framing::scene ? 5 : 11);
  return view_through(turned(crop, degrees, mirrored), scene, key, framing, random);
}

// The engine matches every patch, not only keypoints. Seen from one side, a blend of three nearby
// keypoints is about the same place on both objects.
void add_points_between(ViewMatches& matches, cv::RNG& random) {
  const std::vector<Point> first = matches.points[0];
  if (first.size() < 4) return;
  std::vector<size_t> order(first.size());
  std::iota(order.begin(), order.end(), 0);
  for (int i = 0; i < kPointsBetweenKeypoints; ++i) {
    const Point centre = first[random.uniform(0, static_cast<int>(first.size()))];
    std::ranges::stable_sort(order, {}, [&](size_t k) { return cv::norm(first[k] - centre); });
    const std::array corners{order[0], order[random.uniform(1, 3)],
                             order[random.uniform(3, std::min(6, static_cast<int>(order.size())))]};
    cv::Vec3d shares;
    random.fill(shares, cv::RNG::UNIFORM, 0.05, 1);
    shares /= cv::sum(shares)[0];
    for (std::vector<Point>& points : matches.points) {
      points.push_back(shares[0] * points[corners[0]] + shares[1] * points[corners[1]] +
                       shares[2] * points[corners[2]]);
    }
  }
}

// Photographs of one class, every class as often as any other, and near one of them in azimuth.
std::vector<int> draw_objects(const std::vector<KeypointPhoto>& photos, cv::RNG& random) {
  std::set<QString> classes;
  for (const KeypointPhoto& photo : photos) classes.insert(photo.category);
  const QString category =
      *std::next(classes.begin(), random.uniform(0, static_cast<int>(classes.size())));
  std::vector<int> drawn;
  for (int i = 0; i < std::ssize(photos); ++i) {
    if (photos[i].category == category) drawn.push_back(i);
  }
  cv::randShuffle(drawn, 1, &random);
  const KeypointPhoto& first = photos[drawn[0]];
  std::ranges::stable_sort(drawn, {},
                           [&](int i) { return std::max(1, azimuths_apart(photos[i], first)); });
  drawn.resize(std::min(drawn.size(), kObjectsInBatch));
  return drawn;
}

void add_objects(FeatureBatch& batch, const FeatureData& data, cv::RNG& random) {
  const std::vector<int> drawn = draw_objects(data.keypoint_photos, random);
  // All or none are mirrored, so that a left eye still meets a left eye.
  const bool mirrored = chance(random, 0.5);
  std::vector<PlacedView> views;
  for (const int index : drawn) {
    const Framing framing = chance(random, kWholePhotoChance) ? Framing::scene : Framing::close_up;
    views.push_back(keypoint_view(data, index, framing, mirrored));
    batch.views.push_back(views.back().view);
  }
  for (int a = 0; a < std::ssize(drawn); ++a) {
    for (int b = 0; b < a; ++b) {
      const KeypointPhoto& one = data.keypoint_photos[drawn[a]];
      const KeypointPhoto& other = data.keypoint_photos[drawn[b]];
      ViewMatches matches{{a, b}, {}};
      for (size_t k = 0; k < std::min(one.keypoints.size(), other.keypoints.size()); ++k) {
        if (!views[a].shows(one.keypoints[k]) || !views[b].shows(other.keypoints[k])) continue;
        matches.points[0].push_back(views[a].view_from_image(one.keypoints[k]));
        matches.points[1].push_back(views[b].view_from_image(other.keypoints[k]));
      }
      if (azimuths_apart(one, other) <= 1) add_points_between(matches, random);
      if (!matches.points[0].empty()) batch.matches.push_back(std::move(matches));
    }
  }
}

// The scene whole and its object close up, with random points of the object that both show.
void add_scene(FeatureBatch& batch, const FeatureData& data, int index, cv::RNG& random) {
  cv::RNG own = generator(data.seed, -2 * index - 2);
  const LabelledPixels scene = random_scene(data.outlined_photos, own);
  const cv::Rect2d box = Mask(scene.object, scene.rgb.size()).box();
  const bool mirrored = chance(own, 0.5);
  const double degrees = chance(own, 0.15) ? own.uniform(-180.0, 180.0) : 0;
  const int first = static_cast<int>(batch.views.size());
  std::vector<PlacedView> views;
  for (const Framing framing : {Framing::scene, Framing::close_up}) {
    const Crop crop = random_crop(box, scene.rgb.size(), framing, own);
    const double turn = degrees + (framing == Framing::close_up ? own.gaussian(16) : 0);
    const int key = -1 - 2 * index - static_cast<int>(views.size());
    views.push_back(view_through(turned(crop, turn, mirrored), scene, key, framing, own));
    batch.views.push_back(views.back().view);
    batch.views.back().anchored = true;
  }
  ViewMatches matches{{first, first + 1}, {}};
  for (int i = 0; i < kPointsInScene; ++i) {
    const Point p{box.x + box.width * random.uniform(0.0, 1.0),
                  box.y + box.height * random.uniform(0.0, 1.0)};
    if (!views[0].shows(p) || !views[1].shows(p)) continue;
    for (const int side : {0, 1}) matches.points[side].push_back(views[side].view_from_image(p));
  }
  if (!matches.points[0].empty()) batch.matches.push_back(std::move(matches));
}

}  // namespace

FeatureBatch feature_batch(const FeatureData& data, int step) {
  cv::RNG random = generator(data.seed, step);
  FeatureBatch batch;
  add_objects(batch, data, random);
  for (int i = 0; i < std::min(kScenesInBatch, data.scenes); ++i) {
    add_scene(batch, data, (step * kScenesInBatch + i) % data.scenes, random);
  }
  return batch;
}

}  // namespace ads
