#pragma once

#include <QStringList>

#include "core/align/alignment.h"
#include "core/base/progress.h"
#include "core/pipeline/pair_spec.h"

namespace ads {

// Up to `most` of the numbers below `count`, evenly spaced.
std::vector<size_t> spread_over(size_t count, size_t most);

// An image that others can be aligned to.
struct Exemplar {
  size_t index = 0;
  Input input;
  Mask mask;  // Never empty.
};

// The one most like the others, among a few of `paths`, so that it is no stray. An engine that
// cannot tell kinds apart gets the first that can be read. Throws an Error if none can.
Exemplar most_typical(Engine& engine, const QStringList& paths, const Method& method,
                      const Progress& progress);

}  // namespace ads
