#include "core/nn/rotation_training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <ATen/ATen.h>
#include <opencv2/imgproc.hpp>
#include <torch/optim/adamw.h>

#include "core/base/parallel.h"
#include "core/nn/rotation_head.h"
#include "core/nn/schedule.h"
#include "core/nn/tuned_features.h"

namespace ads {
namespace {

constexpr int kKeptPatches = 64;

// Patches drawn as the engine weighs them, so that their plain mean stands for its weighted one.
at::Tensor drawn_patches(const RotationExample& example, const Dinov2Trunk& trunk) {
  cv::Mat1f weights;
  cv::resize(cv::Mat1f(example.object), weights, example.rgb.size() / kPatchSide, 0, 0,
             cv::INTER_AREA);
  weights = weights / 255 + kBackgroundInRotation;
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  std::vector<int64_t> drawn(kKeptPatches);
  for (int i = 0; i < kKeptPatches; ++i) {
    const double share = (i + 0.5) / kKeptPatches * weights(weights.rows - 1, weights.cols - 1);
    drawn[i] = std::lower_bound(weights.begin(), weights.end(), share) - weights.begin();
  }
  return RotationHead::inputs_from(trunk.forward(example.rgb, {}))
      .cpu()
      .index_select(0, at::tensor(drawn));
}

// An angle between two quarters is shared between them.
at::Tensor shares_of_quarters(double degrees) {
  return (1 -
          (at::remainder(at::arange(kQuarterTurns) - degrees / 90 + 2, kQuarterTurns) - 2).abs())
      .relu();
}

void fit_rotation_head(const RotationHead& head, const at::Tensor& patches, const at::Tensor& goals,
                       const RotationTraining& training) {
  constexpr int64_t kExamplesInStep = 32;
  constexpr double kRate = 3e-3;
  constexpr double kDecay = 0.1;
  constexpr double kDropout = 0.3;  // Of the channels, since there are few photographs.
  std::vector<at::Tensor> parameters;
  for (const auto& [name, tensor] : head.parameters())
    parameters.push_back(tensor.requires_grad_());
  torch::optim::AdamW optimiser(parameters, torch::optim::AdamWOptions().weight_decay(kDecay));
  for (int epoch = 0; epoch < training.epochs; ++epoch) {
    double total = 0;
    double seen = 0;
    for (const at::Tensor& some :
         at::randperm(training.examples, at::kLong).split(kExamplesInStep)) {
      const auto count = static_cast<double>(some.size(0));
      const double done = (epoch + (seen + count / 2) / training.examples) / training.epochs;
      optimiser.param_groups()[0].options().set_lr(kRate * one_cycle(done, 0.03));
      optimiser.zero_grad();
      const at::Tensor kept =
          at::dropout(at::ones({some.size(0), 1, patches.size(2)}), kDropout, true);
      const at::Tensor logits = head.forward(patches.index_select(0, some) * kept).mean(1);
      const at::Tensor loss = -(goals.index_select(0, some) * logits.log_softmax(1)).sum(1).mean();
      loss.backward();
      optimiser.step();
      total += loss.item<double>() * count;
      seen += count;
    }
    if (training.epoch_done) training.epoch_done(epoch + 1, total / seen);
  }
}

}  // namespace

Weights train_rotation_head(const Weights& dinov2, Weights features,
                            const RotationTraining& training) {
  return with_plain_errors([&] {
    check_features(features);
    const Dinov2Trunk trunk(dinov2, backend_for(training.runtime));
    const at::Tensor patches =
        at::empty({training.examples, kKeptPatches, trunk.config().width}, at::kHalf);
    const at::Tensor goals = at::empty({training.examples, kQuarterTurns});
    in_parallel(training.examples, [&](int i) {
      keep_operators_on_this_thread();
      const RotationExample example = training.example(i);
      patches[i].copy_(drawn_patches(example, trunk));
      goals[i].copy_(shares_of_quarters(example.degrees));
    });
    at::manual_seed(1);
    const RotationHead head({}, trunk.config(), at::kCPU);
    fit_rotation_head(head, patches, goals, training);
    for (const auto& [name, tensor] : head.parameters())
      features.arrays[kRotationHeadPrefix + name] = to_array(tensor);
    return features;
  });
}

}  // namespace ads
