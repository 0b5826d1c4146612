#pragma once

#include "core/run/runner.h"

namespace ads {

// The image most like the others, among a few of `paths`, so that it is no stray. It has its
// object's mask, and so can be the source that all are aligned to. An engine that cannot tell kinds
// apart gets the first that can be read. Throws an Error if none can.
LoadedImage most_typical(const Runner& runner, const QStringList& paths, const Method& method);

}  // namespace ads
