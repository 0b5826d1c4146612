#pragma once

#include "core/base/side.h"
#include "core/geometry/affine.h"
#include "core/measure/findings/finding.h"

namespace ads {

// How strongly two aligned objects differ at each place, on a small grid over the target.
struct Survey {
  Affine target_from_grid;
  cv::Size target;
  BySide<cv::Mat3b> pictures;  // In one light.
  BySide<cv::Mat1b> objects;   // 0 or 255. The source's is not all 0.
  cv::Mat1f surface;           // Strengths, of which 1 makes a finding.
  cv::Mat1f moved;
};

constexpr size_t kMostFindings = 5;

// The strong places that touch an object, each with its kind and its words.
Differences differences_in(const Survey& survey);

}  // namespace ads
