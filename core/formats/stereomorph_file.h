#pragma once

#include "core/formats/named_points.h"

namespace ads {

// StereoMorph keeps each pixel of a curve. So many evenly spaced points between its ends are taken;
// the ends themselves are landmarks.
constexpr int kStereoMorphCurvePoints = 10;

// By its first line.
bool is_stereomorph_file(const QString& path);

// A shapes file of one image, as StereoMorph's digitizeImages writes it. Throws an Error that names
// the line and the cause.
NamedPoints read_stereomorph_file(const QString& path);

}  // namespace ads
