#pragma once

#include "core/measure/findings/paints.h"

namespace ads {

// As a subject, such as "most of it" or "the left end".
QString extent_words(const cv::Mat1b& region, const cv::Mat1b& object);

// Such as "is yellow where it was red". It names a second former paint if that is common too.
QString colour_words(const Repainting& change, const ColourPicture& source);

}  // namespace ads
