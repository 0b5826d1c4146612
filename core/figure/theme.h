#pragma once

#include <QColor>

namespace ads {

// The colours of readouts, plots and figures. Pose, shape and appearance each keep one hue.
struct Theme {
  QColor paper;
  QColor well;  // Behind pictures.
  QColor ink;
  QColor muted;
  QColor rule;
  QColor pose;
  QColor shape;
  QColor appearance;
  QColor warning;
  QColor error;
};

// The theme that reads well on `paper`, whether that is light or dark.
Theme theme_on(const QColor& paper);

// `share` of the way from one colour to another.
QColor blend(const QColor& from, const QColor& to, double share);

// Tells classes, keypoints and landmarks apart, on light and on dark. The colours repeat.
QColor series_colour(size_t index);

}  // namespace ads
