#pragma once

#include <map>

#include "core/nn/warp_examples.h"

namespace ads {

// A Regressor in the form in which it learns: it reads waves and not cells, and predicts a change
// from the identity. Both differences are linear, so they fold into the published form exactly.
class RegressorStudent {
 public:
  // The predicted cells are `cells_from_outputs` times a column each of x and y outputs.
  RegressorStudent(WarpKind kind, at::Tensor cells_from_outputs);

  // The squared distance between each predicted cell and the truth.
  at::Tensor squared_errors(const WarpExamples& examples, bool learning) const;

  std::vector<at::Tensor> parameters() const;

  // These three use the arrays under `affine.` or `tps.`.
  void load(const Weights& checkpoint);
  void save(Weights& checkpoint) const;
  void save_as_regressor(Weights& weights) const;

 private:
  std::string prefix_;
  at::Tensor cells_from_outputs_;
  at::Tensor identity_;
  std::map<std::string, at::Tensor> arrays_;
};

}  // namespace ads
