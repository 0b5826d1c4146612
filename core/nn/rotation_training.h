#pragma once

#include <functional>

#include <opencv2/core.hpp>

#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

struct RotationExample {
  cv::Mat3b rgb;       // Its sides are multiples of kPatchSide.
  cv::Mat1b object;    // Of the same size; 255 is object.
  double degrees = 0;  // How far it is turned clockwise from upright.
};

struct RotationTraining {
  int examples = 0;
  int epochs = 12;
  Runtime runtime = {};
  // Called once for each index, on several threads at once. About 50 kB of each is kept.
  std::function<RotationExample(int index)> example = {};
  // Called after each epoch, counted from 1, with its mean loss.
  std::function<void(int epoch, double loss)> epoch_done = {};
};

// `features`, with a new rotation head that is trained on the frozen trunk.
Weights train_rotation_head(const Weights& dinov2, Weights features,
                            const RotationTraining& training);

}  // namespace ads
