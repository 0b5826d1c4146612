#include "core/nn/cnngeo_network.h"

#include <ATen/ops/affine_grid_generator.h>
#include <ATen/ops/grid_sampler.h>
#include <c10/core/InferenceMode.h>

#include "core/nn/backbone.h"
#include "core/nn/regressor.h"

namespace ads {
namespace {

// Bilinear, and zero beyond the edge.
at::Tensor warped_by(const at::Tensor& pixels, const at::Tensor& source_from_target) {
  const at::Tensor picture = pixels.permute({2, 0, 1}).unsqueeze(0);
  const at::Tensor grid =
      at::affine_grid_generator(source_from_target.view({1, 2, 3}), picture.sizes(), true);
  return at::grid_sampler(picture, grid, 0, 0, true)[0].permute({1, 2, 0});
}

at::Tensor checked(const at::Tensor& outputs) {
  at::Tensor values = outputs.cpu();
  if (!values.isfinite().all().item<bool>()) {
    throw std::runtime_error("The cnngeo weights give no finite warp; they may be damaged.");
  }
  return values;
}

class CnngeoNetwork : public WarpNetwork {
 public:
  CnngeoNetwork(const Weights& weights, const at::TensorOptions& options)
      : backbone_(weights, "backbone.", options),
        affine_(weights, "affine.", kAffineOutputs, options.device()),
        spline_(weights, "tps.", kSplineOutputs, options.device()) {
    if (weights.has_arrays_under("tps_backbone.")) {
      spline_backbone_.emplace(weights, "tps_backbone.", options);
    }
  }

  RegressedWarp regress(const cv::Mat& source_rgb, const cv::Mat& target_rgb,
                        std::stop_token stop) override {
    return with_plain_errors([&] {
      const c10::InferenceMode inference;
      const at::Tensor source = imagenet_pixels(source_rgb);
      const at::Tensor target = imagenet_pixels(target_rgb);
      at::Tensor in_source;
      at::Tensor in_target;
      infer_in_parallel(2, [&](int i) {
        (i == 0 ? in_source : in_target) = backbone_.forward(i == 0 ? source : target, stop);
      });
      const at::Tensor pose = checked(affine_.forward(correlation(in_source, in_target)));

      const Backbone& second = spline_backbone_ ? *spline_backbone_ : backbone_;
      infer_in_parallel(spline_backbone_ ? 2 : 1, [&](int i) {
        (i == 0 ? in_source : in_target) =
            second.forward(i == 0 ? warped_by(source, pose) : target, stop);
      });
      const at::Tensor shape = checked(spline_.forward(correlation(in_source, in_target)));

      const float* a = pose.data_ptr<float>();
      const float* t = shape.data_ptr<float>();
      RegressedWarp warp{{{a[0], a[1], a[3], a[4]}, {a[2], a[5]}}, {}};
      constexpr int kKnots = kSplineOutputs / 2;
      for (int i = 0; i < kKnots; ++i) warp.moved.emplace_back(t[i], t[kKnots + i]);
      return warp;
    });
  }

 private:
  Backbone backbone_;
  std::optional<Backbone> spline_backbone_;
  Regressor affine_;
  Regressor spline_;
};

}  // namespace

std::unique_ptr<WarpNetwork> make_cnngeo_network(const Weights& weights, const Runtime& runtime) {
  return with_plain_errors(
      [&] { return std::make_unique<CnngeoNetwork>(weights, start_steady_runtime(runtime)); });
}

}  // namespace ads
