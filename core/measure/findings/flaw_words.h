#pragma once

#include "core/measure/findings/difference_map.h"

namespace ads {

// A strong place of a difference map.
struct FlawSpot {
  FindingKind kind = FindingKind::changed;
  cv::Rect box;
  cv::Mat1b pixels;  // Within the box.
  double strength = 0;
  BySide<cv::Scalar> colours;  // In one light.

  Point middle() const { return Point(box.tl() + box.br() - cv::Point(1, 1)) / 2; }
};

// How far each picture stands out there from what lies around it `among` those pixels, in grey
// levels.
BySide<double> prominence(const DifferenceMap& differences, const FlawSpot& spot,
                          const cv::Mat1b& among);

// Such as "a dark mark". It is true of the pictures as they are shown.
QString flaw_noun(const DifferenceMap& differences, const FlawSpot& spot, double area);

// Gives the finding its text and its clause, with the place on the `object`.
void word_flaw(Finding& finding, const QString& noun, Point at, const cv::Mat1b& object);

}  // namespace ads
