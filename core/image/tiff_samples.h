#pragma once

#include <opencv2/core.hpp>

namespace ads {

// How a TIFF stores each number.
struct SampleType {
  int bits = 8;
  int format = 1;  // Its SampleFormat tag.

  // CV_8U, CV_16U or CV_32F, whichever holds such numbers; -1 if they cannot be read.
  int depth() const;

  // The first `count` numbers at `bytes`, as a row of that depth. It may share their memory.
  cv::Mat unpack(uchar* bytes, int count) const;
};

}  // namespace ads
