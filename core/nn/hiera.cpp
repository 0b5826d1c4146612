#include "core/nn/hiera.h"

#include <array>
#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/upsample_bicubic2d.h>

#include "core/base/cancel.h"

namespace ads {
namespace {

// The published configuration, which the weights' shapes do not give.
constexpr std::array<int64_t, 12> kHieraWindows{8, 8, 4, 4, 14, 0, 14, 0, 14, 0, 14, 7};
constexpr int64_t kHieraHeadWidth = 96;
constexpr int64_t kHieraPatch = 7;
constexpr int64_t kHieraStride = 4;
constexpr double kHieraEpsilon = 1e-6;
constexpr int64_t kHieraRun = 512;  // Rows whose activations stay in a core's cache.

const std::string& hiera_prefix() {
  static const std::string kPrefix = "vision_encoder.backbone.";
  return kPrefix;
}

at::Tensor max_pooled(const at::Tensor& grid) {
  const int64_t half = grid.size(0) / 2;
  return grid.reshape({half, 2, half, 2, -1}).amax({1, 3});
}

// (windows · heads) × tokens × width. Windows that overhang the grid are filled with `filler`.
at::Tensor in_windows(const at::Tensor& grid, int64_t window, const at::Tensor& filler) {
  const int64_t side = grid.size(0);
  const int64_t across = (side + window - 1) / window;
  at::Tensor whole = grid;
  if (across * window > side) {
    whole = filler.expand({across * window, across * window, -1}).contiguous();
    whole.narrow(0, 0, side).narrow(1, 0, side).copy_(grid);
  }
  return whole.reshape({across, window, across, window, -1, kHieraHeadWidth})
      .permute({0, 2, 4, 1, 3, 5})
      .reshape({-1, window * window, kHieraHeadWidth});
}

// The reverse, as a row for each token.
at::Tensor from_windows(const at::Tensor& windows, int64_t window, int64_t side) {
  const int64_t across = (side + window - 1) / window;
  return windows.reshape({across, across, -1, window, window, kHieraHeadWidth})
      .permute({0, 3, 1, 4, 2, 5})
      .reshape({across * window, across * window, -1})
      .narrow(0, 0, side)
      .narrow(1, 0, side)
      .reshape({side * side, -1});
}

at::Tensor attend_in_windows(const at::Tensor& queries, const at::Tensor& keys,
                             const at::Tensor& values) {
  const at::Tensor scaled = queries / std::sqrt(kHieraHeadWidth);
  constexpr int64_t kLargestBatched = 64;  // Larger windows are worth a product each.
  if (keys.size(1) <= kLargestBatched) {
    return by_runs(keys.size(0), kLargestBatched, [&](const RowSlice& run) {
      const auto exact = [&](const at::Tensor& all) { return run(all).to(at::kFloat); };
      return exact(scaled).bmm(exact(keys).transpose(1, 2)).softmax(-1).bmm(exact(values));
    });
  }
  return by_runs(keys.size(0), 1, [&](const RowSlice& one) {
    const at::Tensor columns = right_operand(one(keys)[0], keys.options());
    const at::Tensor mixed = right_operand(one(values)[0].t(), keys.options());
    return by_runs(queries.size(1), kHieraRun / 2, [&](const RowSlice& run) {
      return product(product(run(one(scaled)[0]), columns).softmax(-1), mixed);
    });
  });
}

}  // namespace

Hiera::Hiera(const Weights& weights, const at::TensorOptions& options)
    : device_(options.device()),
      patches_(weights, hiera_prefix() + "patch_embed.projection", options),
      broad_places_(array_from(weights, hiera_prefix() + "pos_embed", device_)),
      window_places_(array_from(weights, hiera_prefix() + "pos_embed_window", device_)) {
  for (const int64_t window : kHieraWindows) {
    const std::string prefix = hiera_prefix() + "blocks." + std::to_string(blocks_.size()) + ".";
    const auto dense = [&](const char* name) { return Dense(weights, prefix + name, options); };
    const auto norm = [&](const char* name) {
      return LayerNorm(weights, prefix + name, kHieraEpsilon, device_);
    };
    blocks_.push_back(
        {window, norm("layer_norm1"), dense("attn.qkv"), dense("attn.proj"), norm("layer_norm2"),
         dense("mlp.proj_in"), dense("mlp.proj_out"),
         weights.has_arrays_under(prefix + "proj.") ? std::optional(dense("proj")) : std::nullopt});
  }
}

at::Tensor Hiera::embed(const cv::Mat3b& square) const {
  constexpr int64_t kPad = kHieraPatch / 2;
  const int64_t side = square.rows / kHieraStride;
  const at::Tensor patches =
      at::constant_pad_nd(imagenet_pixels(square).to(device_), {0, 0, kPad, kPad, kPad, kPad})
          .unfold(0, kHieraPatch, kHieraStride)
          .unfold(1, kHieraPatch, kHieraStride);
  const int64_t tiles = side / window_places_.size(2);
  const at::Tensor places = (at::upsample_bicubic2d(broad_places_, {side, side}, false) +
                             window_places_.repeat({1, 1, tiles, tiles}))[0]
                                .permute({1, 2, 0});
  return by_runs(side, 4, [&](const RowSlice& run) {
    return patches_(run(patches).flatten(0, 1).flatten(1)).unflatten(0, {-1, side}) + run(places);
  });
}

at::Tensor Hiera::apply(const Block& block, const at::Tensor& grid) {
  const at::Tensor rows = grid.flatten(0, 1);
  const auto of_normed = [&](const auto& layer) {
    return by_runs(rows.size(0), kHieraRun,
                   [&](const RowSlice& run) { return layer(block.before_attention(run(rows))); })
        .unflatten(0, {grid.size(0), grid.size(1)});
  };
  const std::vector<at::Tensor> qkv = of_normed([&](const at::Tensor& normed) {
                                        return block.qkv.unconverted(normed);
                                      }).chunk(3, 2);
  // The published network pads with zeros before this layer, which leaves its bias.
  const std::vector<at::Tensor> filler = block.qkv.bias().chunk(3);
  const int64_t window = block.window > 0 ? block.window : grid.size(0);
  const int64_t shrink = block.widen ? 2 : 1;
  const int64_t side = grid.size(0) / shrink;
  std::array<at::Tensor, 3> windows;
  infer_in_parallel(3, [&](int i) {
    windows.at(i) = i == 0 && block.widen ? in_windows(max_pooled(qkv[i]), window / 2, filler[i])
                                          : in_windows(qkv[i], window, filler[i]);
  });
  const at::Tensor attended =
      from_windows(attend_in_windows(windows[0], windows[1], windows[2]), window / shrink, side);
  const at::Tensor shortcut =
      block.widen ? max_pooled(of_normed(*block.widen)).flatten(0, 1) : rows;

  return by_runs(side * side, kHieraRun,
                 [&](const RowSlice& run) {
                   const at::Tensor x = run(shortcut) + block.after_attention(run(attended));
                   return x +
                          block.mlp_out(at::gelu(block.mlp_in.unconverted(block.before_mlp(x))));
                 })
      .unflatten(0, {side, side});
}

std::vector<at::Tensor> Hiera::forward(const cv::Mat3b& square,
                                       const std::function<void(double)>& progress,
                                       const std::stop_token& stop) const {
  std::vector<at::Tensor> stages{embed(square)};
  for (size_t i = 0; i < blocks_.size(); ++i) {
    throw_if_stopped(stop);
    if (progress) progress(static_cast<double>(i) / static_cast<double>(blocks_.size()));
    const at::Tensor next = apply(blocks_[i], stages.back());
    if (blocks_[i].widen) stages.emplace_back();
    stages.back() = next;
  }
  return stages;
}

}  // namespace ads
