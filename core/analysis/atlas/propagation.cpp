#include "core/analysis/atlas/propagation.h"

#include <numeric>
#include <set>

#include <QFileInfo>

#include "core/analysis/atlas/example_check.h"
#include "core/analysis/atlas/landmark_scheme.h"
#include "core/analysis/atlas/landmark_search.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/base/sampling.h"

namespace ads {
namespace {

// A landmark in the template's frame, and what it looks like there.
struct SoughtLandmark {
  LandmarkPatches patches;
  Point sum = {};
  int examples = 0;
  Point expected() const { return sum / examples; }
};

// An example, aligned to the template.
struct FittedExample {
  const LandmarkExample* example = nullptr;
  Specimen specimen;  // With its whole path, since it may lie outside the collection.
  std::vector<Point> on_template = {};  // Empty unless the fit is reliable.
  ExampleCheck check = {};
};

class LandmarkPropagator {
 public:
  LandmarkPropagator(const ShapeCollection& collection, size_t count)
      : collection_(collection),
        frame_(*collection.atlas),
        size_(frame_.procrustes().size(frame_.points())),
        mean_(search_picture(collection.mean_picture, size_)),
        sought_(count, {LandmarkPatches(size_)}) {}

  double size() const { return size_; }

  void learn(const FittedExample& example) {
    const cv::Mat1f picture = search_picture(collection_.picture_of(example.specimen), size_);
    for (size_t k = 0; k < sought_.size(); ++k) {
      const Point place = example.on_template[k];
      if (std::isnan(place.x)) continue;
      // The example's own warp may be off here, so the point is first found on the mean.
      LandmarkPatches own(size_);
      own.add(picture, place);
      const Point on_mean = own.find(mean_, place).place;
      sought_[k].patches.add(picture, place);
      sought_[k].patches.add(mean_, on_mean);
      sought_[k].sum += on_mean;
      ++sought_[k].examples;
    }
  }

  std::vector<PlacedLandmark> propagate(const Specimen& specimen) const {
    const SpecimenFit& fit = specimen.fit;
    std::vector<PlacedLandmark> landmarks(sought_.size());
    if (!fit.reliable()) return landmarks;
    const cv::Mat1f picture = search_picture(collection_.picture_of(specimen), size_);
    const Warp image_from_template = frame_.warp_to(fit.places);
    for (size_t k = 0; k < sought_.size(); ++k) {
      if (sought_[k].examples == 0) continue;
      const Point expected = sought_[k].expected();
      const auto [found, confidence] = bounds_of(picture.size()).contains(expected)
                                           ? sought_[k].patches.find(picture, expected)
                                           : LandmarkPatches::Found{expected};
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
  const ShapeCollection& collection_;
  const Atlas& frame_;
  double size_;
  cv::Mat1f mean_;
  std::vector<SoughtLandmark> sought_;
};

FittedExample fitted_example(const Runner& runner, const ShapeCollection& collection,
                             const SpecimenIndex& index, const LandmarkExample& example) {
  const QString path = index.path_of(example.image, example.sha256);
  FittedExample fitted{&example, {QFileInfo(path).absoluteFilePath()}};
  SpecimenFit& fit = fitted.specimen.fit;
  if (const auto i = index.find(example.image, example.sha256)) {
    fit = collection.specimens[*i].fit;
    fitted.specimen.sha256 = collection.specimens[*i].sha256;
  } else if (path.isEmpty()) {
    fit.message = "It has changed or gone since they were placed.";
  } else {
    fitted.specimen.sha256 = sha256_of_file(path);
    fit = fit_specimen(runner, *collection.atlas, path, collection.method);
  }
  if (!fit.reliable()) return fitted;
  const Warp image_from_template = collection.atlas->warp_to(fit.places);
  const Point missing(NAN, NAN);
  for (const Point& p : example.points) {
    fitted.on_template.push_back(
        std::isnan(p.x) ? missing : image_from_template.point_in_target(p).value_or(missing));
  }
  return fitted;
}

ExampleCheck check_on_image(const FittedExample& fitted, const ShapeCollection& collection,
                            const LandmarkSet& set) {
  if (!fitted.example->imported) return {};
  const Warp image_from_template = collection.atlas->warp_to(fitted.specimen.fit.places);
  std::vector<std::vector<Point>> outlines = collection.atlas->mask().outlines();
  for (std::vector<Point>& outline : outlines) {
    std::ranges::transform(outline, outline.begin(), std::cref(image_from_template));
  }
  const MemoryPermit permit({fitted.specimen.image});
  return check_example(read_image_file(fitted.specimen.image, collection.method.white),
                       fitted.example->points, outlines, set.scale_of(*fitted.example));
}

// Averaging examples that disagree would put every landmark between two places. One of another
// scheme gets a fault, and one that is only aligned otherwise is taken out, with a warning.
void check_one_scheme(std::vector<FittedExample>& examples, double size, QStringList& warnings) {
  const auto agree = [&](const FittedExample& a, const FittedExample& b) {
    return a.check.fault.isEmpty() && b.check.fault.isEmpty() &&
           same_scheme(a.on_template, b.on_template, size);
  };
  const FittedExample usual = std::ranges::max(examples, {}, [&](const FittedExample& a) {
    const auto like = [&](const FittedExample& b) { return agree(a, b); };
    return std::pair(std::ranges::count_if(examples, like), !a.check.on_another_object);
  });
  const auto strays = [&](const FittedExample& one) {
    return one.check.fault.isEmpty() && !agree(one, usual);
  };
  for (FittedExample& one : examples) {
    if (!strays(one)) continue;
    if (same_shape(one.example->points, usual.example->points)) {
      warnings << QString(
                      "The landmarks of “%1” cannot be carried. They fall elsewhere on the mean "
                      "than those of “%2”, "
                      "so they may be on another of its objects, or upside down.")
                      .arg(one.example->image, usual.example->image);
    } else {
      one.check.fault = QString("They are other landmarks than those of “%1”, or in another order.")
                            .arg(usual.example->image);
    }
  }
  std::erase_if(examples, strays);
}

// Those that can be aligned, each with its fault. Adds a warning for each that cannot serve.
std::vector<FittedExample> checked_examples(const Runner& runner, const ShapeCollection& collection,
                                            const SpecimenIndex& index, const LandmarkSet& set,
                                            double size, QStringList& warnings) {
  // More of them would hardly move the mean of their places.
  constexpr size_t kMostExamples = 30;
  std::vector<size_t> all(set.examples.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<FittedExample> examples;
  for (const size_t i : evenly_spaced(all, kMostExamples)) {
    FittedExample fitted = fitted_example(runner, collection, index, set.examples[i]);
    if (fitted.specimen.reliable()) {
      examples.push_back(std::move(fitted));
    } else {
      warnings << QString("The landmarks of “%1” cannot be carried. %2")
                      .arg(set.examples[i].image, fitted.specimen.fit.message);
    }
  }
  if (examples.empty()) throw Error(warnings.value(0, "There are no landmarks to carry."));
  runner.each(
      "Checking the examples", examples.size(),
      [&](size_t i) { return check_on_image(examples[i], collection, set); },
      [&](size_t i, const ExampleCheck& check) { examples[i].check = check; });
  check_one_scheme(examples, size, warnings);

  QStringList faults;
  for (const FittedExample& one : examples) {
    if (!one.check.fault.isEmpty()) faults << unsuited_example(*one.example, one.check.fault);
  }
  // The fault is then the file's, and the others may only have hidden it.
  if (2 * faults.size() >= std::ssize(examples)) throw Error(faults.front());
  for (const QString& fault : faults) warnings << fault + " That example is not used.";
  return examples;
}

// For each landmark, whether it is the one that had its number under an earlier scheme.
std::vector<bool> landmarks_in_common(const EarlierScheme& scheme, const FittedExample& then,
                                      const std::vector<FittedExample>& now, double size) {
  const size_t count = now.front().on_template.size();
  std::vector<bool> common(count);
  if (then.on_template.size() != count) return common;
  // A point that was moved on the example itself says nothing of the scheme.
  std::vector<bool> moved(count);
  for (const LandmarkCorrection& correction : scheme.corrections) {
    if (correction.count == count && correction.image == scheme.example.image)
      moved[correction.index] = true;
  }
  bool all_others = true;
  for (size_t k = 0; k < count; ++k) {
    common[k] = std::ranges::any_of(now, [&](const FittedExample& example) {
      return same_landmark(then.on_template, example.on_template, k, size);
    });
    all_others = all_others && (common[k] || moved[k] || std::isnan(then.on_template[k].x));
  }
  if (all_others && std::ranges::count(common, true) > 0) common.assign(count, true);
  return common;
}

// Gives how many are not used.
int apply_corrections(PropagatedLandmarks& propagated,
                      const std::vector<LandmarkCorrection>& corrections,
                      const std::vector<bool>& holds, const SpecimenIndex& index) {
  int unused = 0;
  for (const LandmarkCorrection& correction : corrections) {
    const std::optional<size_t> specimen = index.find(correction.image, correction.sha256);
    if (specimen && correction.count == holds.size() && holds[correction.index]) {
      propagated.by_specimen[*specimen][correction.index] = {correction.place, 1,
                                                             PlacedLandmark::Origin::corrected};
    } else {
      ++unused;
    }
  }
  return unused;
}

}  // namespace

PropagatedLandmarks propagate_landmarks(const Runner& runner, const ShapeCollection& collection,
                                        const LandmarkSet& set) {
  const std::vector<Specimen>& specimens = collection.specimens;
  const SpecimenIndex index(collection);
  LandmarkPropagator propagator(collection, set.count());
  PropagatedLandmarks propagated;

  std::vector<FittedExample> examples =
      checked_examples(runner, collection, index, set, propagator.size(), propagated.warnings);
  std::set<const LandmarkExample*> unsuited;
  for (const FittedExample& one : examples) {
    if (!one.check.fault.isEmpty()) unsuited.insert(one.example);
  }
  std::erase_if(examples, [&](const FittedExample& one) { return unsuited.contains(one.example); });
  for (const FittedExample& example : examples) propagator.learn(example);
  const bool astray =
      std::ranges::all_of(examples, [](const auto& one) { return one.check.on_another_object; });
  if (astray) {
    propagated.warnings << unsuited_example(
        *examples.front().example,
        "They lie on something else than what is measured, so all that are carried are doubtful. "
        "To "
        "measure what they enclose, give ads collection the option --within-landmarks.");
  }

  runner.each(
      "Carrying the landmarks", specimens.size(),
      [&](size_t i) { return propagator.propagate(specimens[i]); },
      [&](size_t, std::vector<PlacedLandmark> landmarks) {
        for (PlacedLandmark& landmark : landmarks) landmark.confidence *= astray ? 0 : 1;
        propagated.by_specimen.push_back(std::move(landmarks));
      });
  propagated.on_mean = propagator.on(collection.mean_shape);

  for (const LandmarkExample& example : set.examples) {
    const std::optional<size_t> specimen = index.find(example.image, example.sha256);
    for (size_t k = 0; specimen && !unsuited.contains(&example) && k < set.count(); ++k) {
      propagated.by_specimen[*specimen][k] = {example.points[k], 1, PlacedLandmark::Origin::given};
    }
  }
  int unused = 0;
  for (const EarlierScheme& scheme : set.earlier) {
    const auto common =
        landmarks_in_common(scheme, fitted_example(runner, collection, index, scheme.example),
                            examples, propagator.size());
    unused += apply_corrections(propagated, scheme.corrections, common, index);
  }
  unused += apply_corrections(propagated, set.corrections, std::vector(set.count(), true), index);
  if (unused > 0) {
    propagated.warnings << QString(
                               "Corrections that are not used, since their image has changed or "
                               "gone, or they were made for another scheme of landmarks: %1.")
                               .arg(unused);
  }
  return propagated;
}

}  // namespace ads
