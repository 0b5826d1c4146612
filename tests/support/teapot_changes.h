#pragma once

#include "core/measure/comparison.h"
#include "core/teapot/experiment.h"

namespace ads::test {

enum class Change { pose, shape, colour, background };

// `from`, with one property taken from `other`.
TeapotTraits with_change(TeapotTraits from, Change change, const TeapotTraits& other);

// As in the experiment: with the source's mask, and without the target's.
Comparison compare_teapots(Engine& engine, const ShapeSpace& shapes, int component,
                           const TeapotTraits& source, const TeapotTraits& target);

}  // namespace ads::test
