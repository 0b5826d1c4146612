#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "core/geometry/affine.h"
#include "core/nn/runtime.h"
#include "core/nn/weights.h"

namespace ads {

// A ResNet centres its 15 cells on every 16th pixel from the first. These are the outermost, in
// the frame where a picture's corner pixels lie at ±1.
constexpr double kFirstCell = -1;
constexpr double kLastCell = 2 * 224.0 / 239 - 1;

// A warped copy of a photograph. Both have their corner pixels at ±1.
struct WarpedView {
  cv::Mat3b rgb;
  std::vector<Point> cells_in_photo;  // Row by row.
  Affine view_from_photo;             // Without the spline, if it has one.
};

// The first kAffineViews are affine. The others are the first of all, bent by a spline.
constexpr int kAffineViews = 3;
constexpr int kViewsPerPhoto = 6;
using WarpedViews = std::array<WarpedView, kViewsPerPhoto>;

// Photographs, each asked for once and in turn.
struct ViewSource {
  int photos = 0;
  std::function<WarpedViews(int photo)> views;
};

// Training goes in rounds, each from the last one's weights alone. That bounds its memory, and
// makes a resumed run equal to an unbroken one.
struct TrainingRound {
  ViewSource source;
  int steps = 0;  // For each regressor.
  int seed = 0;
  // The shares of all training that are done before and after it.
  double from = 0;
  double to = 1;
  std::function<void(int step)> step_done;  // Up to twice `steps`.
};

// Mean squared distances between predicted and true cells, in the frame of ±1.
struct WarpLosses {
  double affine = 0;
  double tps = 0;
};

// Trains CNNGeometric's two regressors on a frozen backbone. models/cnngeo.md gives the method.
class CnngeoTrainer {
 public:
  virtual ~CnngeoTrainer() = default;

  // Returns the training losses.
  virtual WarpLosses train(const TrainingRound& round) = 0;
  virtual WarpLosses validation_losses() = 0;

  // For make_cnngeo_trainer(), to go on from here.
  virtual Weights checkpoint() const = 0;
  // `affine.*` and `tps.*`, for make_cnngeo_network().
  virtual Weights regressors() const = 0;
};

struct TrainerSetup {
  Weights backbone;  // Named as in torchvision.
  std::optional<Weights> checkpoint;
  ViewSource validation;
  cv::Mat1d cells_from_knots;  // The 3×3 spline's weights, a row for each cell.
  int seed = 1;
  Runtime runtime;
};

std::unique_ptr<CnngeoTrainer> make_cnngeo_trainer(const TrainerSetup& setup);

}  // namespace ads
