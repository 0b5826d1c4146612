#pragma once

#include "core/figure/figure.h"

namespace ads {

// Throws an Error unless the path ends in .png, .svg or .pdf.
void check_figure_path(const QString& path);

// Takes the format from the extension, writes atomically and throws an Error that names the file
// and the cause. It needs a QGuiApplication, which may be offscreen.
void write_figure(const QString& path, const std::vector<Scene>& rows,
                  const FigureOptions& options);

// The default figure.
void write_figure(const QString& path, const Comparison& comparison, Convention convention,
                  int width = kFigureWidth);

}  // namespace ads
