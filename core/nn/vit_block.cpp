#include "core/nn/vit_block.h"

#include <algorithm>
#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>

namespace ads {
namespace {

constexpr int64_t kHeadWidth = VitConfig::kHeadWidth;
constexpr int kMostShards = 8;

// `qkv` is tokens × heads × 3 × width. One head at a time, its scores stay in the core's cache.
// `first_token` gets a row per head.
at::Tensor attend(const at::Tensor& qkv, at::Tensor& first_token) {
  const at::Tensor mixed = at::empty({qkv.size(0), qkv.size(1), kHeadWidth}, qkv.options());
  first_token = at::empty({qkv.size(1), qkv.size(0)}, qkv.options().dtype(at::kFloat));
  for (int64_t head = 0; head < qkv.size(1); ++head) {
    const std::vector<at::Tensor> parts = qkv.select(1, head).transpose(0, 1).contiguous().unbind();
    const at::Tensor shares = product(parts[0], parts[1].t()).softmax(-1);
    mixed.select(1, head).copy_(product(shares, parts[2]));
    first_token[head].copy_(shares[0]);
  }
  return mixed.flatten(1);
}

}  // namespace

std::string block_prefix(int index) {
  return "encoder.layer." + std::to_string(index) + ".";
}

VitConfig VitConfig::of(const Weights& weights) {
  const auto side = [&](const std::string& name, size_t axis) {
    const auto found = weights.arrays.find(name);
    if (found == weights.arrays.end() || found->second.shape.size() <= axis) {
      throw std::runtime_error("The weights are not DINOv2's: they lack “" + name + "”.");
    }
    return found->second.shape[axis];
  };
  VitConfig config{
      .width = side("embeddings.cls_token", 2),
      .hidden = side(block_prefix(0) + "mlp.fc1.bias", 0),
      .trained_grid = std::lround(std::sqrt(side("embeddings.position_embeddings", 1) - 1))};
  while (weights.has_arrays_under(block_prefix(config.blocks))) ++config.blocks;
  return config;
}

VitBlock::VitBlock(const Weights& weights, const VitConfig& config, int index,
                   const at::TensorOptions& options) {
  const int64_t width = config.width;
  const int64_t hidden = config.hidden;
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return view_of_array(weights, block_prefix(index) + name, shape);
  };
  const int cores = options.device().is_cpu() ? std::min(cv::getNumThreads(), kMostShards) : 1;
  // `in` and `in_bias` have a first dimension of heads or of runs of hidden units.
  const auto make_half = [&](const std::string& number, const at::Tensor& in,
                             const at::Tensor& in_bias, const std::string& last, int64_t inner) {
    // Layer scale is folded into the last layer.
    const at::Tensor scale = read("layer_scale" + number + ".lambda1", {width});
    const auto placed = [&](const at::Tensor& value) { return value.to(options.device()).clone(); };
    Half half{placed(read("norm" + number + ".weight", {width})),
              placed(read("norm" + number + ".bias", {width})),
              {},
              right_operand(read(last + ".weight", {width, inner}) * scale.unsqueeze(1), options),
              placed(read(last + ".bias", {width}) * scale)};
    const int64_t run = (in.size(0) + cores - 1) / cores;
    for (int64_t first = 0; first < in.size(0); first += run) {
      const auto part = [&](const at::Tensor& whole) {
        return right_operand(whole.slice(0, first, first + run).flatten(0, 1), options);
      };
      half.shards.push_back({part(in), part(in_bias), first * kHeadWidth});
    }
    return half;
  };

  // Each head's queries, keys and values lie together, and 1/√width is folded into the queries.
  const auto by_head = [&](const std::string& suffix, at::IntArrayRef shape) {
    const auto layer = [&](const std::string& name) {
      return read("attention.attention." + name + suffix, shape).unflatten(0, {-1, kHeadWidth});
    };
    return at::cat({layer("query") / std::sqrt(kHeadWidth), layer("key"), layer("value")}, 1);
  };
  attention_ = make_half("1", by_head(".weight", {width, width}), by_head(".bias", {width}),
                         "attention.output.dense", width);
  mlp_ =
      make_half("2", read("mlp.fc1.weight", {hidden, width}).unflatten(0, {-1, kHeadWidth}),
                read("mlp.fc1.bias", {hidden}).unflatten(0, {-1, kHeadWidth}), "mlp.fc2", hidden);
}

template <typename Activate>
void VitBlock::add_update(const at::Tensor& x, const Half& half, const Activate& activate) {
  const int count = static_cast<int>(half.shards.size());
  const at::Tensor input = at::empty(x.sizes(), half.out.options());
  const auto rows = [&](const at::Tensor& all, int i) {
    return all.slice(0, all.size(0) * i / count, all.size(0) * (i + 1) / count);
  };
  infer_in_parallel(count, [&](int i) {
    rows(input, i).copy_(at::layer_norm(rows(x, i), {x.size(1)}, half.norm_weight, half.norm_bias,
                                        VitConfig::kEpsilon));
  });
  const at::Tensor inner = at::empty({x.size(0), half.out.size(0)}, input.options());
  infer_in_parallel(count, [&](int i) {
    const Shard& shard = half.shards[i];
    const at::Tensor part = activate(product(input, shard.in, shard.in_bias), i);
    inner.narrow(1, shard.first_column, part.size(1)).copy_(part);
  });
  infer_in_parallel(count, [&](int i) {
    rows(x, i).add_(half.out_bias).add_(product(rows(inner, i), half.out).to(at::kFloat));
  });
}

at::Tensor VitBlock::apply(const at::Tensor& x) const {
  std::vector<at::Tensor> first_token(attention_.shards.size());
  add_update(x, attention_, [&](const at::Tensor& qkv, int shard) {
    return attend(qkv.view({qkv.size(0), -1, 3, kHeadWidth}), first_token[shard]);
  });
  add_update(x, mlp_, [](const at::Tensor& units, int) { return at::gelu(units); });
  return at::cat(first_token).slice(1, 1).t();
}

}  // namespace ads
