#pragma once

#include <vector>

#include "core/geometry/affine.h"

// A landmark scheme says which place on the object each number stands for. These compare two sets
// of as many points in one frame, where the object has that `size`. NaN is a missing point.
namespace ads {

// Those that are not missing.
std::vector<Point> placed_points(std::vector<Point> points);

// The greatest distance between two of the points.
double span_of(const std::vector<Point>& points);

// Twice the RMS distance of the points from their centroid.
double spread_of(const std::vector<Point>& points);

// Whether most points lie near their like. It allows for another specimen and another hand.
bool same_scheme(const std::vector<Point>& a, const std::vector<Point>& b, double size);

// Whether they have one shape, mirrored or not. They may be in different frames.
bool same_shape(const std::vector<Point>& a, const std::vector<Point>& b);

// Whether the point at `index` is one landmark in both: the two are close, and no other is closer.
bool same_landmark(const std::vector<Point>& a, const std::vector<Point>& b, size_t index,
                   double size);

}  // namespace ads
