#pragma once

#include "core/run/runner.h"

namespace ads {

// Which image is most like the others, among a few of them, so that it is no stray. An engine that
// cannot tell kinds apart gets the first that can be read. Throws an Error if none can.
size_t most_typical_of(const Runner& runner, const std::vector<ImageSpec>& images,
                       const Method& method);

// That of `paths` with its object's mask, to be the source that all are aligned to.
LoadedImage most_typical(const Runner& runner, const QStringList& paths, const Method& method);

}  // namespace ads
