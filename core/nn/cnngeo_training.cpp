#include "core/nn/cnngeo_training.h"

#include <ATen/ATen.h>
#include <torch/optim/adamw.h>

#include "core/nn/regressor.h"
#include "core/nn/regressor_student.h"

namespace ads {
namespace {

constexpr int kWarpBatch = 32;
// Each example is seen about this often, turned in different ways.
constexpr int kUsesOfAnExample = 4;
constexpr int kStepsAtOnce = 500;  // Bounds the memory for examples.
constexpr double kPeakRate = 3e-3;
constexpr double kRegressorDecay = 0.05;
constexpr int kWarmUpSteps = 30;
constexpr int kValidationExamplesPerPhoto = 8;

at::Tensor cells_with_ones() {
  const at::Tensor line = at::linspace(kFirstCell, kLastCell, kCellsAcross);
  return at::stack(
      {line.repeat(kCellsAcross), line.repeat_interleave(kCellsAcross), at::ones(kCells)}, 1);
}

class Trainer : public CnngeoTrainer {
 public:
  Trainer(const TrainerSetup& setup, const at::TensorOptions& options)
      : backbone_(setup.backbone, "", options),
        affine_(WarpKind::affine, cells_with_ones().to(options.device())),
        spline_(WarpKind::tps, at::from_blob(setup.cells_from_knots.data,
                                             {kCells, kSplineOutputs / 2}, at::kDouble)
                                   .to(options.device(), at::kFloat)) {
    if (setup.checkpoint) {
      affine_.load(*setup.checkpoint);
      spline_.load(*setup.checkpoint);
    }
    const ViewBank bank(backbone_, setup.validation);
    cv::RNG random(setup.seed);
    const int count = kValidationExamplesPerPhoto * setup.validation.photos;
    affine_validation_ = bank.examples(WarpKind::affine, count, random);
    spline_validation_ = bank.examples(WarpKind::tps, count, random);
  }

  WarpLosses train(const TrainingRound& round) override {
    return with_plain_errors([&] {
      const ViewBank bank(backbone_, round.source);
      return WarpLosses{teach(WarpKind::affine, bank, round), teach(WarpKind::tps, bank, round)};
    });
  }

  WarpLosses validation_losses() override {
    return with_plain_errors([&] {
      const at::NoGradGuard frozen;
      return WarpLosses{affine_.squared_errors(affine_validation_, false).mean().item<double>(),
                        spline_.squared_errors(spline_validation_, false).mean().item<double>()};
    });
  }

  Weights checkpoint() const override {
    Weights weights;
    affine_.save(weights);
    spline_.save(weights);
    return weights;
  }

  Weights regressors() const override {
    Weights weights;
    affine_.save_as_regressor(weights);
    spline_.save_as_regressor(weights);
    return weights;
  }

 private:
  double teach(WarpKind kind, const ViewBank& bank, const TrainingRound& round) {
    const RegressorStudent& student = kind == WarpKind::affine ? affine_ : spline_;
    torch::optim::AdamW optimiser(student.parameters(),
                                  torch::optim::AdamWOptions().weight_decay(kRegressorDecay));
    cv::RNG random(round.seed);
    WarpExamples examples;
    double total = 0;
    for (int step = 0; step < round.steps; ++step) {
      if (step % kStepsAtOnce == 0) {
        const int steps = std::min(kStepsAtOnce, round.steps - step);
        examples = bank.examples(kind, steps * kWarpBatch / kUsesOfAnExample, random);
      }
      std::vector<int64_t> picks(kWarpBatch);
      for (int64_t& pick : picks)
        pick = random.uniform(0, static_cast<int>(examples.truth.size(0)));
      const WarpExamples batch =
          examples.picked(at::tensor(picks).to(examples.truth.device())).turned(step % 8);

      const double done = std::lerp(round.from, round.to, static_cast<double>(step) / round.steps);
      optimiser.param_groups()[0].options().set_lr(kPeakRate * (1 - done) *
                                                   std::min(1.0, (step + 1.0) / kWarmUpSteps));
      optimiser.zero_grad();
      // Distances, not their squares: a few hopeless examples should not lead the rest.
      const at::Tensor errors = student.squared_errors(batch, true);
      (errors + 1e-3).sqrt().mean().backward();
      optimiser.step();
      total += errors.mean().item<double>();
      if (round.step_done) round.step_done(step + 1 + (kind == WarpKind::tps ? round.steps : 0));
    }
    return total / round.steps;
  }

  Backbone backbone_;
  RegressorStudent affine_;
  RegressorStudent spline_;
  WarpExamples affine_validation_;
  WarpExamples spline_validation_;
};

}  // namespace

std::unique_ptr<CnngeoTrainer> make_cnngeo_trainer(const TrainerSetup& setup) {
  return with_plain_errors([&] {
    const at::TensorOptions options = start_runtime(setup.runtime);
    share_operators_among_threads();
    at::manual_seed(setup.seed);
    return std::make_unique<Trainer>(setup, options);
  });
}

}  // namespace ads
