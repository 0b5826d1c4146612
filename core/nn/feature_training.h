#pragma once

#include <array>
#include <functional>
#include <vector>

#include <opencv2/core.hpp>

#include "core/features/patch_network.h"
#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

struct TrainingView {
  int key = 0;       // Views with one key are the same, and go through the frozen trunk only once.
  cv::Mat3b rgb;     // Its sides are multiples of kPatchSide.
  cv::Mat1b object;  // Of the same size; 255 is what the head for its framing should find.
  Framing framing = Framing::scene;
  bool anchored = false;  // Its tokens are held near the untuned ones.
};

// Points that show the same parts in two of a batch's views, in their pixels.
struct ViewMatches {
  std::array<int, 2> views{};
  std::array<std::vector<cv::Point2d>, 2> points;
};

struct FeatureBatch {
  std::vector<TrainingView> views;
  std::vector<ViewMatches> matches;
};

struct FeatureLosses {
  double matching = 0;  // Between photographs, and between views of one.
  double masks = 0;
  double drift = 0;  // Of anchored views from the untuned tokens.
};

struct FeatureTraining {
  int steps = 1000;
  Runtime runtime = {};
  std::function<FeatureBatch(int step)> batch = {};
  // Called after each step, counted from 1. `features` gives the weights so far.
  std::function<void(int step, const FeatureLosses&, const std::function<Weights()>& features)>
      step_done = {};
  const Weights* start = nullptr;  // Features to go on from, with their heads.
};

// Tunes DINOv2's top for matching, with a mask head for each framing, both begun from `mask_head`
// unless there is a start. models/features.md gives the recipe and the layout of the result.
Weights train_features(const Weights& dinov2, const Weights& mask_head,
                       const FeatureTraining& training);

}  // namespace ads
