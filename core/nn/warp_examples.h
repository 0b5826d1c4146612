#pragma once

#include "core/nn/backbone.h"
#include "core/nn/cnngeo_training.h"

namespace ads {

// The regressors learn from this many of the slowest cosines along each axis of the source's cells.
// That is a sixth of the work, and leaves less to overfit.
constexpr int64_t kWaves = 6;

// An example's inputs are (correlation − kEvenCorrelation) · wave_basis().
constexpr double kEvenCorrelation = 1.0 / 15;
at::Tensor wave_basis();

struct WarpExamples {
  at::Tensor inputs;  // Example × target row × target column × vertical wave × horizontal wave.
  at::Tensor truth;   // Example × target row × target column × its (x, y) in the source.

  WarpExamples picked(const at::Tensor& indices) const;
  // As if both pictures were mirrored or transposed: one of the eight symmetries of a square.
  WarpExamples turned(int symmetry) const;
};

enum class WarpKind { affine, tps };

// The features of some photographs' views. Any two views of one photograph make an example, so
// each pass through the backbone serves many.
class ViewBank {
 public:
  ViewBank(const Backbone& backbone, const ViewSource& source);

  WarpExamples examples(WarpKind kind, int count, cv::RNG& random) const;

 private:
  struct View {
    at::Tensor features;
    at::Tensor cells_in_photo;
    Affine view_from_photo;
  };

  int any_photo(cv::RNG& random) const;
  at::Tensor restated(const at::Tensor& features, int photo, cv::RNG& random) const;
  at::Tensor cluttered(const at::Tensor& features, const View& view, cv::RNG& random) const;

  std::vector<std::array<View, kViewsPerPhoto>> photos_;
  at::Tensor lookalikes_;  // For each photograph, the others that are most like it.
};

}  // namespace ads
