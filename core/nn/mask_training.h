#pragma once

#include <functional>
#include <optional>

#include <opencv2/core.hpp>

#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

struct MaskExample {
  cv::Mat3b rgb;     // Its sides are multiples of kPatchSide.
  cv::Mat1b object;  // Of the same size; 255 is object.
};

struct MaskTraining {
  int examples = 0;
  int epochs = 12;
  int seed = 1;
  Runtime runtime;
  std::optional<Weights> start = {};  // A head to go on from, at a gentler rate.
  // Called once for each index in turn. DINOv2's output is kept, about 0.5 MB an example.
  std::function<MaskExample(int index)> example;
  // Called after each epoch, counted from 1, with its mean loss and the weights so far.
  std::function<void(int epoch, double loss, const Weights& head)> epoch_done;
};

// Trains the mask head on the frozen backbone.
Weights train_mask_head(const Weights& dinov2, const MaskTraining& training);

}  // namespace ads
