#pragma once

#include "core/analysis/atlas/shape_collection.h"
#include "core/figure/theme.h"
#include "ui/plots/plot.h"

namespace ads {

// As plots and the window name a group.
QString group_title(const QString& group);

// The reliable specimens on two components, counted from 0, with a series for each group. Its rows
// are indices of specimens.
Plot shape_space_plot(const ShapeCollection& collection, const Theme& theme, size_t across = 0,
                      size_t up = 1);

// That plot for a file, with the shapes at each axis's ends.
Plot shape_space_figure(const ShapeCollection& collection, size_t across = 0, size_t up = 1);
// PNG, SVG or PDF by the extension; atomic.
void write_shape_space(const QString& path, const ShapeCollection& collection, size_t across = 0,
                       size_t up = 1);

}  // namespace ads
