#include "core/nn/mask_training.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <ATen/ATen.h>
#include <opencv2/imgproc.hpp>
#include <torch/optim/adamw.h>

#include "core/features/patch_network.h"
#include "core/nn/mask_head.h"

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

ByGrid prepare(const Dinov2& backbone, const MaskTraining& training) {
  const at::NoGradGuard frozen;
  ByGrid prepared;
  for (int i = 0; i < training.examples; ++i) {
    const MaskExample example = training.example(i);
    const cv::Size grid = example.rgb.size() / kPatchSide;
    cv::Mat1b cells;
    cv::resize(example.object, cells, grid * kMaskCellsPerPatch, 0, 0, cv::INTER_AREA);
    prepared[{grid.width, grid.height}].push_back(
        {MaskHead::inputs_from(backbone.forward(example.rgb, {}), grid).cpu().to(at::kBFloat16),
         at::from_blob(cells.data, {cells.rows, cells.cols}, at::kByte) / 255.0});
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

// Cross-entropy, plus a soft IoU that makes a small object count as much as a large one.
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
  const at::Tensor logits = head.forward(x.mul_(kept.to(device)));
  const at::Tensor truth = at::stack(objects).to(device);
  const at::Tensor belief = logits.sigmoid();
  const at::Tensor both = (belief * truth).sum({1, 2});
  const at::Tensor either = (belief + truth).sum({1, 2}) - both;
  return at::binary_cross_entropy_with_logits(logits, truth) +
         0.5 * (1 - (both + 1) / (either + 1)).mean();
}

Weights train(const Weights& dinov2, const MaskTraining& training) {
  const at::TensorOptions options = start_runtime(training.runtime);
  at::manual_seed(training.seed);
  const MaskHead head =
      training.start ? MaskHead(*training.start, options.device()) : MaskHead(options.device());
  const double rate = training.start ? kTuningRate : kLearningRate;
  ByGrid prepared = prepare(Dinov2(dinov2, options), training);
  share_operators_among_threads();

  std::mt19937 random(training.seed);
  for (const at::Tensor& parameter : head.parameters()) parameter.requires_grad_(true);
  torch::optim::AdamW optimiser(head.parameters(),
                                torch::optim::AdamWOptions().weight_decay(kWeightDecay));
  for (int epoch = 0; epoch < training.epochs; ++epoch) {
    const std::vector<std::vector<Prepared>> batches = shuffled_batches(prepared, random);
    double total = 0;
    for (size_t i = 0; i < batches.size(); ++i) {
      // A short warm-up, then half a cosine down to zero.
      const double done = (epoch + (i + 1.0) / batches.size()) / training.epochs;
      optimiser.param_groups()[0].options().set_lr(rate * std::min(1.0, done / 0.03) *
                                                   (1 + std::cos(std::numbers::pi * done)) / 2);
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
