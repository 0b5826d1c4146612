#include "core/analysis/atlas/propagation.h"

#include <set>

#include "core/analysis/atlas/example_check.h"
#include "core/analysis/atlas/landmark_scheme.h"
#include "core/analysis/atlas/landmark_search.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/analysis/exemplar.h"
#include "core/base/error.h"
#include "core/base/in_order.h"
#include "core/run/memory_permit.h"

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
  QString path = {};
  SpecimenFit fit = {};
  std::vector<Point> on_template = {};  // Empty unless the fit is reliable.
  ExampleCheck check = {};
};

class LandmarkPropagator {
 public:
  LandmarkPropagator(const ShapeCollection& collection, size_t count)
      : frame_(*collection.frame),
        size_(frame_.procrustes().size(frame_.points())),
        mean_(search_picture(collection.mean_picture, size_)),
        sought_(count, {LandmarkPatches(size_)}) {}

  double size() const { return size_; }

  void learn(const FittedExample& example) {
    const cv::Mat1f picture = search_picture(example.fit.picture(), size_);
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

  std::vector<PlacedLandmark> carry(const SpecimenFit& fit) const {
    std::vector<PlacedLandmark> landmarks(sought_.size());
    if (!fit.reliable()) return landmarks;
    const cv::Mat1f picture = search_picture(fit.picture(), size_);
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
  const Atlas& frame_;
  double size_;
  cv::Mat1f mean_;
  std::vector<SoughtLandmark> sought_;
};

using ExampleFitter = std::function<FittedExample(const LandmarkExample&)>;

FittedExample fitted_example(const LandmarkExample& example, const ShapeCollection& collection,
                             const SpecimenIndex& index, const std::function<Engine&()>& engine,
                             const std::stop_token& stop) {
  FittedExample fitted{&example, index.path_of(example.image, example.sha256)};
  if (const auto i = index.find(example.image, example.sha256)) {
    fitted.fit = collection.specimens[*i].fit;
  } else if (fitted.path.isEmpty()) {
    fitted.fit.message = "It has changed or gone since they were placed.";
  } else {
    fitted.fit = fit_specimen(engine(), *collection.frame, fitted.path, collection.method, stop);
  }
  if (!fitted.fit.reliable()) return fitted;
  const Warp image_from_template = collection.frame->warp_to(fitted.fit.places);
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
  const Warp image_from_template = collection.frame->warp_to(fitted.fit.places);
  std::vector<std::vector<Point>> outlines = collection.frame->mask().outlines();
  for (std::vector<Point>& outline : outlines) {
    std::ranges::transform(outline, outline.begin(), std::cref(image_from_template));
  }
  const MemoryPermit permit({fitted.path});
  return check_example(read_image_file(fitted.path, collection.method.white),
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
std::vector<FittedExample> checked_examples(const ShapeCollection& collection,
                                            const LandmarkSet& set, const ExampleFitter& fit,
                                            double size, QStringList& warnings,
                                            const Progress& progress) {
  // More of them would hardly move the mean of their places.
  constexpr size_t kMostExamples = 30;
  std::vector<FittedExample> examples;
  for (const size_t i : spread_over(set.examples.size(), kMostExamples)) {
    if (FittedExample fitted = fit(set.examples[i]); fitted.fit.reliable()) {
      examples.push_back(std::move(fitted));
    } else {
      warnings << QString("The landmarks of “%1” cannot be carried. %2")
                      .arg(set.examples[i].image, fitted.fit.message);
    }
  }
  if (examples.empty()) throw Error(warnings.value(0, "There are no landmarks to carry."));
  in_order(
      examples.size(), [&](size_t i) { return check_on_image(examples[i], collection, set); },
      [&](size_t i, const ExampleCheck& check) {
        progress.at("Checking the examples", i + 1, examples.size());
        examples[i].check = check;
      });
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
int apply_corrections(PropagatedLandmarks& carried,
                      const std::vector<LandmarkCorrection>& corrections,
                      const std::vector<bool>& holds, const SpecimenIndex& index) {
  int unused = 0;
  for (const LandmarkCorrection& correction : corrections) {
    const std::optional<size_t> specimen = index.find(correction.image, correction.sha256);
    if (specimen && correction.count == holds.size() && holds[correction.index]) {
      carried.by_specimen[*specimen][correction.index] = {correction.place, 1,
                                                          PlacedLandmark::Origin::corrected};
    } else {
      ++unused;
    }
  }
  return unused;
}

}  // namespace

PropagatedLandmarks propagate_landmarks(const ShapeCollection& collection, const LandmarkSet& set,
                                        const std::function<Engine&()>& engine,
                                        const Progress& progress) {
  const std::vector<Specimen>& specimens = collection.specimens;
  const SpecimenIndex index(collection);
  LandmarkPropagator propagator(collection, set.count());
  PropagatedLandmarks carried;

  const ExampleFitter fit = [&](const LandmarkExample& example) {
    return fitted_example(example, collection, index, engine, progress.stop);
  };
  std::vector<FittedExample> examples =
      checked_examples(collection, set, fit, propagator.size(), carried.warnings, progress);
  std::set<const LandmarkExample*> unsuited;
  for (const FittedExample& one : examples) {
    if (!one.check.fault.isEmpty()) unsuited.insert(one.example);
  }
  std::erase_if(examples, [&](const FittedExample& one) { return unsuited.contains(one.example); });
  for (const FittedExample& example : examples) propagator.learn(example);
  const bool astray =
      std::ranges::all_of(examples, [](const auto& one) { return one.check.on_another_object; });
  if (astray) {
    carried.warnings << unsuited_example(
        *examples.front().example,
        "They lie on something else than what is measured, so all that are carried are doubtful. "
        "To "
        "measure what they enclose, give ads collection the option --within-landmarks.");
  }

  in_order(
      specimens.size(), [&](size_t i) { return propagator.carry(specimens[i].fit); },
      [&](size_t i, std::vector<PlacedLandmark> landmarks) {
        progress.at("Carrying the landmarks", i + 1, specimens.size());
        for (PlacedLandmark& landmark : landmarks) landmark.confidence *= astray ? 0 : 1;
        carried.by_specimen.push_back(std::move(landmarks));
      });
  carried.on_mean = propagator.on(collection.mean_shape);

  for (const LandmarkExample& example : set.examples) {
    const std::optional<size_t> specimen = index.find(example.image, example.sha256);
    for (size_t k = 0; specimen && !unsuited.contains(&example) && k < set.count(); ++k) {
      carried.by_specimen[*specimen][k] = {example.points[k], 1, PlacedLandmark::Origin::given};
    }
  }
  int unused = 0;
  for (const EarlierScheme& scheme : set.earlier) {
    const auto common =
        landmarks_in_common(scheme, fit(scheme.example), examples, propagator.size());
    unused += apply_corrections(carried, scheme.corrections, common, index);
  }
  unused += apply_corrections(carried, set.corrections, std::vector(set.count(), true), index);
  if (unused > 0) {
    carried.warnings << QString(
                            "Corrections that are not used, since their image has changed or "
                            "gone, or they were made for another scheme of landmarks: %1.")
                            .arg(unused);
  }
  return carried;
}

}  // namespace ads
