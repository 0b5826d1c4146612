#include "core/shapes/carried_landmarks.h"

#include <QDir>

#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/collection/typical.h"
#include "core/shapes/landmark_search.h"

namespace ads {
namespace {

// A landmark in the template's frame, and what it looks like there.
struct SoughtLandmark {
  LandmarkLook look;
  Point sum = {};
  int examples = 0;
  Point expected() const { return sum / examples; }
};

class LandmarkCarrier {
 public:
  LandmarkCarrier(const ShapeCollection& collection, size_t count)
      : frame_(*collection.frame),
        size_(frame_.procrustes().size(frame_.points())),
        mean_(search_picture(collection.mean_picture, size_)),
        sought_(count, {LandmarkLook(size_)}) {}

  void learn(const SpecimenFit& fit, const std::vector<Point>& points) {
    const cv::Mat1f picture = search_picture(fit.picture(), size_);
    const Warp image_from_template = frame_.warp_to(fit.places);
    for (size_t k = 0; k < points.size(); ++k) {
      if (std::isnan(points[k].x)) continue;
      const std::optional<Point> place = image_from_template.point_in_target(points[k]);
      if (!place) continue;
      // The example's own warp may be off here, so the point is first found on the mean.
      LandmarkLook own(size_);
      own.add(picture, *place);
      const Point on_mean = own.find(mean_, *place).place;
      sought_[k].look.add(picture, *place);
      sought_[k].look.add(mean_, on_mean);
      sought_[k].sum += on_mean;
      ++sought_[k].examples;
    }
  }

  std::vector<PlacedLandmark> carry(const SpecimenFit& fit) const {
    std::vector<PlacedLandmark> landmarks(sought_.size());
    if (!fit.reliable()) return landmarks;
    const cv::Mat1f picture = search_picture(fit.picture(), size_);
    const Warp image_from_template = frame_.warp_to(fit.places);
    for (size_t k = 0; k < sought_.size(); ++k) {
      if (sought_[k].examples == 0) continue;
      const Point expected = sought_[k].expected();
      const auto [found, confidence] = bounds_of(picture.size()).contains(expected)
                                           ? sought_[k].look.find(picture, expected)
                                           : LandmarkLook::Found{expected};
      const Point place = image_from_template(found);
      if (bounds_of(fit.image).contains(place)) landmarks[k] = {place, confidence};
    }
    return landmarks;
  }

  std::vector<Point> on(const Configuration& shape) const {
    const Warp shape_from_template = frame_.warp_to(shape);
    std::vector<Point> points(sought_.size(), {NAN, NAN});
    for (size_t k = 0; k < points.size(); ++k) {
      if (sought_[k].examples > 0) points[k] = shape_from_template(sought_[k].expected());
    }
    return points;
  }

 private:
  const ShapeTemplate& frame_;
  double size_;
  cv::Mat1f mean_;
  std::vector<SoughtLandmark> sought_;
};

// Finds what a person has said of an image, also after that image has been renamed.
class SpecimenIndex {
 public:
  explicit SpecimenIndex(const std::vector<Specimen>& specimens) : specimens_(specimens) {
    for (size_t i = 0; i < specimens.size(); ++i) {
      by_name_[specimens[i].image] = i;
      by_content_.try_emplace(specimens[i].sha256, i);
    }
  }

  bool has(const QString& image) const { return by_name_.contains(image); }

  // None for an image that is gone or has changed. An empty `hash` goes by the name alone.
  std::optional<size_t> find(const QString& image, const QString& hash) const {
    const auto named = by_name_.find(image);
    if (named != by_name_.end() && (hash.isEmpty() || specimens_[named->second].sha256 == hash)) {
      return named->second;
    }
    const auto same = by_content_.find(hash);
    if (hash.isEmpty() || same == by_content_.end()) return std::nullopt;
    return same->second;
  }

 private:
  const std::vector<Specimen>& specimens_;
  std::map<QString, size_t> by_name_;
  std::map<QString, size_t> by_content_;
};

void apply_what_was_said(CarriedLandmarks& carried, const LandmarkSet& set,
                         const SpecimenIndex& index) {
  for (const LandmarkExample& example : set.examples) {
    const std::optional<size_t> specimen = index.find(example.image, example.sha256);
    for (size_t k = 0; specimen && k < set.count(); ++k) {
      carried.by_specimen[*specimen][k] = {example.points[k], 1, PlacedLandmark::Origin::given};
    }
  }
  int unused = 0;
  for (const LandmarkCorrection& correction : set.corrections) {
    const std::optional<size_t> specimen = index.find(correction.image, correction.sha256);
    if (specimen && correction.count == set.count()) {
      carried.by_specimen[*specimen][correction.index] = {correction.place, 1,
                                                          PlacedLandmark::Origin::corrected};
    } else {
      ++unused;
    }
  }
  if (unused > 0) {
    carried.warnings << QString(
                            "Corrections that are not used, since their image has changed or "
                            "gone, or had another number of landmarks: %1.")
                            .arg(unused);
  }
}

}  // namespace

CarriedLandmarks carry_landmarks(const ShapeCollection& collection, const LandmarkSet& set,
                                 const std::function<Engine&()>& engine, const Progress& progress) {
  // More of them would hardly move the mean of their places.
  constexpr size_t kMostExamples = 30;
  const std::vector<Specimen>& specimens = collection.specimens;
  const SpecimenIndex index(specimens);
  LandmarkCarrier carrier(collection, set.count());
  CarriedLandmarks carried;

  const auto fit_of = [&](const LandmarkExample& example) -> SpecimenFit {
    if (const auto i = index.find(example.image, example.sha256)) return specimens[*i].fit;
    const QString path = QDir(collection.folder).filePath(example.image);
    if (index.has(example.image) || !QFileInfo::exists(path)) {
      return {.message = "It has changed or gone since they were placed."};
    }
    return fit_specimen(engine(), *collection.frame, path, collection.method.quality_given(),
                        progress.stop);
  };
  const std::vector<size_t> used = spread_over(set.examples.size(), kMostExamples);
  for (const size_t i : used) {
    const LandmarkExample& example = set.examples[i];
    if (const SpecimenFit fit = fit_of(example); fit.reliable()) {
      carrier.learn(fit, example.points);
    } else {
      carried.warnings
          << QString("The landmarks of “%1” cannot be carried. %2").arg(example.image, fit.message);
    }
  }
  if (!used.empty() && std::ssize(used) == carried.warnings.size()) {
    throw Error(carried.warnings.front());
  }

  in_order(
      specimens.size(), [&](size_t i) { return carrier.carry(specimens[i].fit); },
      [&](size_t i, std::vector<PlacedLandmark> landmarks) {
        progress.at("Carrying the landmarks", i + 1, specimens.size());
        carried.by_specimen.push_back(std::move(landmarks));
      });
  carried.on_mean = carrier.on(collection.mean_shape);
  apply_what_was_said(carried, set, index);
  return carried;
}

}  // namespace ads
