#pragma once

#include <optional>

#include "core/measure/appearance/joined_view.h"

// What lies around the objects.
namespace ads {

// The gains, as natural logarithms of linear light, that take the source's surroundings to the
// target's. None unless they are so alike that a change of light is all that parts them.
std::optional<cv::Vec3f> gains_of_surroundings(const JoinedView& view);

// Whether the surroundings have one colour on the whole, as in one place from two sides.
bool has_one_backdrop_colour(const JoinedView& view);

// Whether the two pictures have the very same background next to the objects, in whatever light.
bool has_one_background(const JoinedView& view);

// For each pixel, how many times commoner its colour is just around the object than on it.
cv::Mat1f background_odds(const JoinedView& view, Side side);

// `object`, less what joins its outline and is far likelier background. Automatic masks fill the
// gaps between thin parts.
cv::Mat1b without_background(const cv::Mat1b& object, const cv::Mat1f& odds);

}  // namespace ads
