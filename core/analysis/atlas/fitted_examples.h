#pragma once

#include "core/analysis/atlas/example_check.h"
#include "core/analysis/atlas/specimen_index.h"

namespace ads {

// An example, aligned to the template.
struct FittedExample {
  const LandmarkExample* example = nullptr;
  Specimen specimen;  // With its whole path, since it may lie outside the collection.
  std::vector<Point> on_template = {};  // Empty unless the fit is reliable.
  ExampleCheck check = {};
  std::optional<size_t> index = {};  // Among the collection's specimens.
};

FittedExample fitted_example(const Runner& runner, const ShapeCollection& collection,
                             const SpecimenIndex& index, const LandmarkExample& example);

// Up to 30 of the set's that can be aligned, each with its fault. Adds a warning for each that
// cannot serve. Throws an Error if there is none, or if half of them have a fault.
std::vector<FittedExample> checked_examples(const Runner& runner, const ShapeCollection& collection,
                                            const SpecimenIndex& index, const LandmarkSet& set,
                                            QStringList& warnings);

}  // namespace ads
