#pragma once

#include <QStringList>

#include "core/base/progress.h"
#include "core/image/white.h"

namespace ads {

// The white for files that are all held against each other: `given` if there is one, else a guess
// from them all. Those that cannot be read have no say. Throws Cancelled.
White run_white(const QStringList& paths, const White& given, const Progress& progress = {});

}  // namespace ads
