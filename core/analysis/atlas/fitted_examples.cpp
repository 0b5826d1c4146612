#include "core/analysis/atlas/fitted_examples.h"

#include <numeric>

#include <QFileInfo>

#include "core/analysis/atlas/landmark_model.h"
#include "core/analysis/atlas/landmark_scheme.h"
#include "core/base/sampling.h"

namespace ads {
namespace {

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

}  // namespace

FittedExample fitted_example(const Runner& runner, const ShapeCollection& collection,
                             const SpecimenIndex& index, const LandmarkExample& example) {
  const QString path = index.path_of(example.image, example.sha256);
  FittedExample fitted{&example, {QFileInfo(path).absoluteFilePath()}};
  SpecimenFit& fit = fitted.specimen.fit;
  if (const auto i = index.find(example.image, example.sha256)) {
    fitted.index = i;
    fit = collection.specimens[*i].fit;
    fitted.specimen.sha256 = collection.specimens[*i].sha256;
  } else if (path.isEmpty()) {
    fit.message = "It has changed or gone since they were placed.";
  } else {
    fitted.specimen.sha256 = sha256_of_file(path);
    const Method method = aligning_method(collection.method);
    fit = judged_fit(runner, *collection.atlas, path, method,
                     fit_specimen(runner, *collection.atlas, path, method), collection.norms);
  }
  if (fit.reliable()) fitted.on_template = on_template(*collection.atlas, fit, example.points);
  return fitted;
}

std::vector<FittedExample> checked_examples(const Runner& runner, const ShapeCollection& collection,
                                            const SpecimenIndex& index, const LandmarkSet& set,
                                            QStringList& warnings) {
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
  check_one_scheme(examples, collection.atlas->size(), warnings);

  QStringList faults;
  for (const FittedExample& one : examples) {
    if (!one.check.fault.isEmpty()) faults << unsuited_example(*one.example, one.check.fault);
  }
  // The fault is then the file's, and the others may only have hidden it.
  if (2 * faults.size() >= std::ssize(examples)) throw Error(faults.front());
  for (const QString& fault : faults) warnings << fault + " That example is not used.";
  return examples;
}

}  // namespace ads
