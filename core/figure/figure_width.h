#pragma once

#include <QString>

namespace ads {

constexpr double kMillimetresPerInch = 25.4;
constexpr int kFigureDpi = 300;
constexpr int kFigureWidth = 2400;  // Pixels at that resolution, which is 203 mm.

// In millimetres.
constexpr double kNarrowestFigure = 40;
constexpr double kWidestFigure = 850;

// A width such as "85mm", "3.5in", "240pt" or "1200px", in pixels at `dpi`. Throws an Error that
// says what is allowed.
int figure_width(const QString& text, int dpi = kFigureDpi);

}  // namespace ads
