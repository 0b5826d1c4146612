#include "core/nn/mask_training.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <ATen/ATen.h>
#include <torch/optim/adamw.h>

#include "core/features/patch_network.h"
#include "core/nn/mask_head.h"
#include "core/nn/schedule.h"

namespace ads {
namespace {

constexpr size_t kBatch = 8;
constexpr double kLearningRate = 2e-3;
constexpr double kTuningRate = 6e-4;
constexpr double kWeightDecay = 0.1;
constexpr double kChannelDropout = 0.4;  // High, since there are few photographs to learn from.

struct Prepared {
  at::Tensor inputs;
  at::Tensor object;
};

// Only pictures with the same grid stack into a batch.
using ByGrid = std::map<std::pair<int, int>, std::vector<Prepared>>;

ByGrid prepare(const Weights& dinov2, const at::TensorOptions& options,
               const MaskTraining& training) {
  const Dinov2Trunk trunk(dinov2, options);
  const Dinov2Top top(dinov2, trunk.config(), options);
  const at::NoGradGuard frozen;
  ByGrid prepared;
  for (int i = 0; i < training.examples; ++i) {
    const MaskExample example = training.example(i);
    const cv::Size grid = example.rgb.size() / kPatchSide;
    prepared[{grid.width, grid.height}].push_back(
        {MaskHead::inputs_from(top.forward(trunk.forward(example.rgb, {}), {}), grid)
             .cpu()
             .to(at::kBFloat16),
         MaskHead::cells_of(example.object)});
  }
  return prepared;
}

std::vector<std::vector<Prepared>> shuffled_batches(ByGrid& prepared, std::mt19937& random) {
  std::vector<std::vector<Prepared>> batches;
  for (auto& [grid, examples] : prepared) {
    std::ranges::shuffle(examples, random);
    for (size_t i = 0; i < examples.size(); ++i) {
      if (i % kBatch == 0) batches.emplace_back();
      batches.back().push_back(examples[i]);
    }
  }
  std::ranges::shuffle(batches, random);
  return batches;
}

at::Tensor loss_of(const MaskHead& head, const std::vector<Prepared>& batch, at::Device device) {
  std::vector<at::Tensor> inputs;
  std::vector<at::Tensor> objects;
  for (const Prepared& example : batch) {
    inputs.push_back(example.inputs);
    objects.push_back(example.object);
  }
  const at::Tensor x = at::stack(inputs).to(device, at::kFloat);
  const at::Tensor kept =
      at::dropout(at::ones({x.size(0), 1, 1, x.size(3)}), kChannelDropout, true);
  return MaskHead::loss(head.forward(x.mul_(kept.to(device))), at::stack(objects).to(device));
}

Weights train(const Weights& dinov2, const MaskTraining& training) {
  const at::TensorOptions options = start_runtime(training.runtime);
  at::manual_seed(training.seed);
  const VitConfig config = VitConfig::of(dinov2);
  const MaskHead head = training.start ? MaskHead(*training.start, config, options.device())
                                       : MaskHead(config, options.device());
  const double rate = training.start ? kTuningRate : kLearningRate;
  ByGrid prepared = prepare(dinov2, options, training);
  share_operators_among_threads();

  std::mt19937 random(training.seed);
  for (const at::Tensor& parameter : head.parameters()) parameter.requires_grad_(true);
  torch::optim::AdamW optimiser(head.parameters(),
                                torch::optim::AdamWOptions().weight_decay(kWeightDecay));
  for (int epoch = 0; epoch < training.epochs; ++epoch) {
    const std::vector<std::vector<Prepared>> batches = shuffled_batches(prepared, random);
    double total = 0;
    for (size_t i = 0; i < batches.size(); ++i) {
      const double done = (epoch + (i + 1.0) / batches.size()) / training.epochs;
      optimiser.param_groups()[0].options().set_lr(rate * one_cycle(done, 0.03));
      optimiser.zero_grad();
      const at::Tensor loss = loss_of(head, batches[i], options.device());
      (loss * (static_cast<double>(batches[i].size()) / kBatch)).backward();
      optimiser.step();
      total += loss.item<double>() * batches[i].size();
    }
    if (training.epoch_done) {
      training.epoch_done(epoch + 1, total / training.examples, head.weights());
    }
  }
  return head.weights();
}

}  // namespace

Weights train_mask_head(const Weights& dinov2, const MaskTraining& training) {
  return with_plain_errors([&] { return train(dinov2, training); });
}

}  // namespace ads
