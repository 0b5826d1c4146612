#pragma once

#include "core/base/progress.h"
#include "core/figure/figure.h"

namespace ads {

// Throws an Error unless the path ends in .gif.
void check_animation_path(const QString& path);

// A looping GIF in which the source takes the target's pose, then its shape, and fades into it.
// `look` gives the overlays, the convention and the crop. Atomic; throws an Error or Cancelled.
void write_animation(const QString& path, const Scene& scene, const FigureOptions& look,
                     const Progress& progress = {});

}  // namespace ads
