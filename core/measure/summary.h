#pragma once

#include "core/measure/comparison.h"

namespace ads {

// The difference in two short sentences at most: what a person would say first, and then the pose.
// It reads the `object` convention, whose angles and lengths are those that the eye sees.
QString summary(const Comparison& comparison);

// Which way `turn`, `s` or `t` goes, such as "clockwise"; empty where it is too slight to mention.
QString pose_words(const Measures& measures, Measure measure);

// What made the result, such as "dino · automatic mask · corrected by hand".
QString provenance(const Comparison& comparison);

// That, with the convention, the time taken and whether it is reliable.
QString status_text(const Comparison& comparison, Convention convention);

}  // namespace ads
