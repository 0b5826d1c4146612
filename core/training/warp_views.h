#pragma once

#include "core/nn/cnngeo_training.h"

namespace ads {

// A photograph, stretched square, under random warps and colours. It is mirrored beyond its edges.
WarpedViews random_warp_views(const cv::Mat3b& photo, cv::RNG& random);

// See TrainerSetup.
cv::Mat1d cells_from_knots();

}  // namespace ads
