#include "core/nn/feature_training.h"

#include <algorithm>
#include <map>

#include <ATen/ATen.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include "core/base/parallel.h"
#include "core/nn/mask_head.h"
#include "core/nn/schedule.h"
#include "core/nn/trainable_top.h"
#include "core/nn/tuned_features.h"

namespace ads {
namespace {

struct Recipe {
  double top_rate = 1.2e-4;
  double head_rate = 8e-4;
  double warm_up = 0.06;  // As a share of the steps.
  double weight_decay = 0.01;
  double longest_gradient = 5;
  double temperature = 0.05;  // Of the softmax over cosines.
  double spread = 0.7;        // Of the Gaussian about a true point, in patches.
  // Beside the loss of matching between photographs. The first two keep what the backbone knows of
  // kinds that have no keypoints.
  double same_photo_weight = 0.5;
  double drift_weight = 2;
  double mask_weight = 2;
};
constexpr Recipe kRecipe;

// What the frozen parts make of a view, in half precision on the CPU.
struct Frozen {
  TrunkOutput trunk;
  at::Tensor untuned;  // The class token and the patches; for anchored views only.
};

// A view on its way through a step.
struct Pass {
  at::Tensor tokens;  // Of unit length.
  at::Tensor leaf;  // The same, cut from the graph, so that each view's gradient flows back alone.
  at::Tensor mask_loss;
  at::Tensor drift;
};

at::Tensor of_unit_length(const at::Tensor& rows) {
  return rows / rows.norm(2, {1}, true);
}

// A row per point, with each patch's share of it: by bilinear weights, or by a Gaussian.
enum class Footprint { bilinear, gaussian };
at::Tensor footprints(const std::vector<cv::Point2d>& points, cv::Size pixels, Footprint kind) {
  const cv::Size grid = pixels / kPatchSide;
  cv::Mat1f shares(static_cast<int>(points.size()), grid.area());
  for (int i = 0; i < shares.rows; ++i) {
    const double x = std::clamp((points[i].x + 0.5) / kPatchSide - 0.5, 0.0, grid.width - 1.0);
    const double y = std::clamp((points[i].y + 0.5) / kPatchSide - 0.5, 0.0, grid.height - 1.0);
    for (int j = 0; j < shares.cols; ++j) {
      const cv::Point patch(j % grid.width, j / grid.width);
      const cv::Point2d apart(std::abs(patch.x - x), std::abs(patch.y - y));
      shares(i, j) = static_cast<float>(
          kind == Footprint::bilinear
              ? std::max(0.0, 1 - apart.x) * std::max(0.0, 1 - apart.y)
              : std::exp(
                    -std::min(apart.dot(apart) / (2 * kRecipe.spread * kRecipe.spread), 30.0)));
    }
  }
  const at::Tensor all = at::from_blob(shares.data, {shares.rows, shares.cols}, at::kFloat);
  return all / all.sum(1, true);
}

// The cross-entropy of each point's partner among the other view's patches, both ways.
at::Tensor matching_loss(const ViewMatches& matches, const FeatureBatch& batch,
                         const std::vector<Pass>& passes) {
  const auto one_way = [&](int from, int to) {
    const at::Tensor& own = passes[matches.views[from]].leaf;
    const auto at_points = [&](int side, Footprint kind) {
      return footprints(matches.points[side], batch.views[matches.views[side]].rgb.size(), kind)
          .to(own.device());
    };
    const at::Tensor queries = of_unit_length(at_points(from, Footprint::bilinear).mm(own));
    const at::Tensor cosines = queries.mm(passes[matches.views[to]].leaf.t());
    return -(at_points(to, Footprint::gaussian) * (cosines / kRecipe.temperature).log_softmax(1))
                .sum(1)
                .mean();
  };
  return (one_way(0, 1) + one_way(1, 0)) / 2;
}

// Each view is one task, on one thread, and the gradients are summed in the views' order. So the
// result does not depend on the number of threads, and a busy core stalls nothing.
class FeatureTrainer {
 public:
  FeatureTrainer(const Weights& dinov2, const Weights& mask_head, const Weights* start,
                 const at::TensorOptions& options)
      : device_(options.device()),
        trunk_(dinov2, options),
        untuned_(dinov2, trunk_.config(), options),
        top_(start ? *start : dinov2, trunk_.config(), options),
        heads_{MaskHead(start ? head_within(*start, Framing::scene) : mask_head, trunk_.config(),
                        device_),
               MaskHead(start ? head_within(*start, Framing::close_up) : mask_head, trunk_.config(),
                        device_)} {
    copy_arrays(start ? *start : dinov2, kRotationHeadPrefix, rotation_head_, kRotationHeadPrefix);
    std::vector<at::Tensor> of_heads;
    for (const MaskHead& head : heads_) {
      for (const at::Tensor& tensor : head.parameters())
        of_heads.push_back(tensor.requires_grad_());
    }
    for (const auto& [name, tensor] : top_.parameters()) parameters_.push_back(tensor);
    optimiser_.emplace(std::vector<torch::optim::OptimizerParamGroup>{parameters_, of_heads},
                       torch::optim::AdamWOptions().weight_decay(kRecipe.weight_decay));
    parameters_.insert(parameters_.end(), of_heads.begin(), of_heads.end());
  }

  // `done` is the share of the run that this step completes.
  FeatureLosses step(const FeatureBatch& batch, double done) {
    const int count = static_cast<int>(batch.views.size());
    for (const TrainingView& view : batch.views) frozen_[view.key];
    std::vector<Pass> passes(count);
    each_view(count, [&](int i) { passes[i] = forward(batch.views[i]); });

    FeatureLosses losses{.matching = match(batch, passes)};
    const auto anchored =
        static_cast<double>(std::ranges::count(batch.views, true, &TrainingView::anchored));
    std::vector<std::vector<at::Tensor>> gradients(count);
    each_view(count, [&](int i) {
      const Pass& pass = passes[i];
      at::Tensor loss = kRecipe.mask_weight / count * pass.mask_loss;
      if (pass.drift.defined()) loss = loss + kRecipe.drift_weight / anchored * pass.drift;
      if (pass.leaf.grad().defined()) loss = loss + (pass.tokens * pass.leaf.grad()).sum();
      gradients[i] = torch::autograd::grad({loss}, parameters_, {}, false, false, true);
    });
    for (const Pass& pass : passes) {
      losses.masks += pass.mask_loss.item<double>() / count;
      if (pass.drift.defined()) losses.drift += pass.drift.item<double>() / anchored;
    }
    descend(gradients, one_cycle(done, kRecipe.warm_up));
    return losses;
  }

  Weights features() const {
    Weights result{rotation_head_.arrays,
                   {{"format", kFeaturesFormat}, {"version", kFeaturesVersion}}};
    for (const auto& [name, tensor] : top_.parameters()) result.arrays[name] = to_array(tensor);
    for (const Framing framing : {Framing::scene, Framing::close_up})
      copy_arrays(head_for(framing).weights(), "", result, head_prefix(framing));
    return result;
  }

 private:
  static void each_view(int count, const std::function<void(int)>& work) {
    in_parallel(count, [&](int i) {
      keep_operators_on_this_thread();
      work(i);
    });
  }

  const MaskHead& head_for(Framing framing) const {
    return heads_[framing == Framing::scene ? 0 : 1];
  }

  Frozen freeze(const TrainingView& view) const {
    const at::NoGradGuard no_gradients;
    const auto packed = [](const at::Tensor& tensor) { return tensor.to(at::kCPU, at::kHalf); };
    const TrunkOutput trunk = trunk_.forward(view.rgb, {});
    Frozen frozen{{packed(trunk.x), packed(trunk.early)}, {}};
    if (view.anchored) {
      const Dinov2Output output = untuned_.forward(trunk, {});
      frozen.untuned = packed(of_unit_length(at::cat({output.class_token, output.tokens})));
    }
    return frozen;
  }

  Pass forward(const TrainingView& view) {
    Frozen& frozen = frozen_.at(view.key);
    if (!frozen.trunk.x.defined()) frozen = freeze(view);
    const auto unpacked = [&](const at::Tensor& tensor) { return tensor.to(device_, at::kFloat); };
    const Dinov2Output output =
        top_.forward({unpacked(frozen.trunk.x), unpacked(frozen.trunk.early)});

    const cv::Size grid = view.rgb.size() / kPatchSide;
    const at::Tensor logits =
        head_for(view.framing).forward(MaskHead::inputs_from(output, grid).unsqueeze(0));
    Pass pass{.tokens = of_unit_length(output.tokens),
              .leaf = {},
              .mask_loss =
                  MaskHead::loss(logits, MaskHead::cells_of(view.object).unsqueeze(0).to(device_)),
              .drift = {}};
    pass.leaf = pass.tokens.detach().requires_grad_();
    if (view.anchored) {
      const at::Tensor untuned = unpacked(frozen.untuned);
      const auto drift = [](const at::Tensor& a, const at::Tensor& b) {
        return 1 - (a * b).sum(1).mean();
      };
      pass.drift = drift(pass.tokens, untuned.slice(0, 1)) +
                   drift(of_unit_length(output.class_token), untuned.slice(0, 0, 1)) / 2;
    }
    return pass;
  }

  // Leaves the gradient of the matching loss on each pass's leaf, and returns the loss.
  static double match(const FeatureBatch& batch, const std::vector<Pass>& passes) {
    std::array<std::vector<at::Tensor>, 2> losses;
    for (const ViewMatches& matches : batch.matches) {
      losses[batch.views[matches.views[0]].anchored ? 1 : 0].push_back(
          matching_loss(matches, batch, passes));
    }
    double total = 0;
    for (const int kind : {0, 1}) {
      if (losses[kind].empty()) continue;
      const at::Tensor loss =
          at::stack(losses[kind]).mean() * (kind == 0 ? 1 : kRecipe.same_photo_weight);
      loss.backward();
      total += loss.item<double>();
    }
    return total;
  }

  void descend(const std::vector<std::vector<at::Tensor>>& gradients, double rate) {
    each_view(static_cast<int>(parameters_.size()), [&](int k) {
      at::Tensor sum = at::zeros_like(parameters_[k]);
      for (const std::vector<at::Tensor>& of_view : gradients) {
        if (of_view[k].defined()) sum.add_(of_view[k]);
      }
      parameters_[k].mutable_grad() = sum;
    });
    torch::nn::utils::clip_grad_norm_(parameters_, kRecipe.longest_gradient);
    optimiser_->param_groups()[0].options().set_lr(rate * kRecipe.top_rate);
    optimiser_->param_groups()[1].options().set_lr(rate * kRecipe.head_rate);
    optimiser_->step();
  }

  at::Device device_;
  Dinov2Trunk trunk_;
  Dinov2Top untuned_;
  TrainableTop top_;
  std::array<MaskHead, 2> heads_;
  std::vector<at::Tensor> parameters_;
  std::optional<torch::optim::AdamW> optimiser_;
  std::map<int, Frozen> frozen_;
  Weights rotation_head_;  // It reads the frozen trunk, so it stays.
};

}  // namespace

Weights train_features(const Weights& dinov2, const Weights& mask_head,
                       const FeatureTraining& training) {
  return with_plain_errors([&] {
    if (training.start) check_features(*training.start);
    FeatureTrainer trainer(dinov2, mask_head, training.start, start_runtime(training.runtime));
    for (int step = 0; step < training.steps; ++step) {
      const FeatureLosses losses =
          trainer.step(training.batch(step), (step + 0.5) / training.steps);
      if (!std::isfinite(losses.matching + losses.masks)) {
        throw std::runtime_error("Training has diverged.");
      }
      if (training.step_done)
        training.step_done(step + 1, losses, [&] { return trainer.features(); });
    }
    return trainer.features();
  });
}

}  // namespace ads
