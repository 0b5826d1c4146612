#pragma once

#include "core/nn/feature_training.h"
#include "core/training/keypoint_photos.h"
#include "core/training/mask_views.h"

namespace ads {

// What `ads train features` learns from.
struct FeatureData {
  std::vector<KeypointPhoto> keypoint_photos;
  Collections outlined_photos;  // Of any kinds; neither it nor the other is empty.
  int seed = 1;
  int scenes = 700;  // How many different ones are drawn from `outlined_photos`.
};

// Several objects of one class, seen from about one side, with the points that each two share; and
// two views each of a few other scenes. The same step always gives the same batch.
FeatureBatch feature_batch(const FeatureData& data, int step);

}  // namespace ads
