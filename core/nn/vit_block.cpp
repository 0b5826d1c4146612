#include "core/nn/vit_block.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>

namespace ads {
namespace {

constexpr int64_t kHeadWidth = VitConfig::kHeadWidth;
constexpr int kMostShards = 8;

// `qkv` is tokens × heads × 3 × width. One head at a time, its scores stay in the core's cache.
// `first_token` gets a row per head.
at::Tensor attend_by_head(const at::Tensor& qkv, at::Tensor& first_token) {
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

at::Tensor attend_at_once(const at::Tensor& qkv, at::Tensor& first_token) {
  const std::vector<at::Tensor> parts = qkv.permute({2, 1, 0, 3}).unbind();
  const at::Tensor shares = parts[0].bmm(parts[1].transpose(1, 2)).softmax(-1);
  first_token = shares.select(1, 0).to(at::kFloat);
  return shares.bmm(parts[2]).transpose(0, 1).flatten(1);
}

at::Tensor joined(const std::vector<at::Tensor>& parts, int64_t axis) {
  return parts.size() == 1 ? parts[0] : at::cat(parts, axis);
}

// Of contiguous floats on the CPU, for as long as they live. A vector is one row.
cv::Mat1f view_as_mat(const at::Tensor& values) {
  CV_Assert(values.is_contiguous());
  const auto columns = static_cast<int>(values.size(-1));
  return {static_cast<int>(values.numel()) / columns, columns, values.data_ptr<float>()};
}

using HalfTensors = BlockHalf<at::Tensor>;

HalfWeights views_of(const HalfTensors& half) {
  return {view_as_mat(half.norm_weight), view_as_mat(half.norm_bias), view_as_mat(half.in),
          view_as_mat(half.in_bias),     view_as_mat(half.out),       view_as_mat(half.out_bias)};
}

// The attention's, then the MLP's.
std::array<HalfTensors, 2> read_halves(const Weights& weights, const VitConfig& config, int index) {
  const int64_t width = config.width;
  const int64_t hidden = config.hidden;
  const auto read = [&](const std::string& name, at::IntArrayRef shape) {
    return view_of_array(weights, block_prefix(index) + name, shape);
  };
  const auto half = [&](const std::string& number, const at::Tensor& in, const at::Tensor& in_bias,
                        const std::string& last, int64_t inner) {
    // Layer scale is folded into the last layer.
    const at::Tensor scale = read("layer_scale" + number + ".lambda1", {width});
    return HalfTensors{read("norm" + number + ".weight", {width}),
                       read("norm" + number + ".bias", {width}),
                       in,
                       in_bias,
                       read(last + ".weight", {width, inner}) * scale.unsqueeze(1),
                       read(last + ".bias", {width}) * scale};
  };
  // Each head's queries, keys and values lie together, and 1/√width is folded into the queries.
  const auto by_head = [&](const std::string& suffix, at::IntArrayRef shape) {
    const auto layer = [&](const std::string& name) {
      return read("attention.attention." + name + suffix, shape).unflatten(0, {-1, kHeadWidth});
    };
    return at::cat({layer("query") / std::sqrt(kHeadWidth), layer("key"), layer("value")}, 1)
        .flatten(0, 1);
  };
  return {half("1", by_head(".weight", {width, width}), by_head(".bias", {width}),
               "attention.output.dense", width),
          half("2", read("mlp.fc1.weight", {hidden, width}), read("mlp.fc1.bias", {hidden}),
               "mlp.fc2", hidden)};
}

}  // namespace

Backend::Backend(const at::TensorOptions& device_and_type)
    : options(device_and_type), all_heads_at_once(!options.device().is_cpu()) {
  if (options.device().is_cpu() && options.dtype() == at::kFloat) packed.emplace();
}

Backend backend_for(const Runtime& runtime) {
  Backend backend(start_steady_runtime(runtime));
  if (backend.packed) {
    backend.packed->int16 = runtime.precision == Precision::automatic
                                ? backend.packed->kernels != &kPortableKernels
                                : runtime.precision == Precision::int16;
  }
  return backend;
}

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
                   const Backend& backend)
    : all_heads_at_once_(backend.all_heads_at_once) {
  const std::array<HalfTensors, 2> halves = read_halves(weights, config, index);
  if (backend.packed) {
    packed_.emplace(views_of(halves[0]), views_of(halves[1]), VitConfig::kEpsilon, *backend.packed);
    return;
  }
  const at::TensorOptions& options = backend.options;
  const int cores = all_heads_at_once_ ? 1 : std::min(cv::getNumThreads(), kMostShards);
  // `unit` rows of `in` give kHeadWidth of the inner layer's columns.
  const auto sharded = [&](const HalfTensors& whole, int64_t unit) {
    const auto placed = [&](const at::Tensor& value) { return value.to(options.device()).clone(); };
    Half half{placed(whole.norm_weight),
              placed(whole.norm_bias),
              {},
              right_operand(whole.out, options),
              placed(whole.out_bias)};
    const int64_t units = whole.in.size(0) / unit;
    const int64_t run = (units + cores - 1) / cores;
    for (int64_t first = 0; first < units; first += run) {
      const auto part = [&](const at::Tensor& all) {
        return right_operand(all.slice(0, first * unit, (first + run) * unit), options);
      };
      half.shards.push_back({part(whole.in), part(whole.in_bias), first * kHeadWidth});
    }
    return half;
  };
  attention_ = sharded(halves[0], 3 * kHeadWidth);
  mlp_ = sharded(halves[1], kHeadWidth);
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

at::Tensor VitBlock::apply(const at::Tensor& x, at::IntArrayRef lengths) const {
  if (packed_) {
    std::vector<at::Tensor> first_token;
    for (const at::Tensor& picture : x.split_with_sizes(lengths)) {
      const cv::Mat1f shares = packed_->apply(view_as_mat(picture));
      first_token.push_back(at::from_blob(shares.data, {shares.rows, shares.cols}).clone());
    }
    return joined(first_token, 1).t();
  }
  const auto attend = all_heads_at_once_ ? attend_at_once : attend_by_head;
  std::vector<at::Tensor> first_token(attention_.shards.size());
  add_update(x, attention_, [&](const at::Tensor& qkv, int shard) {
    std::vector<at::Tensor> mixed;
    std::vector<at::Tensor> shares;
    for (const at::Tensor& picture : qkv.split_with_sizes(lengths)) {
      mixed.push_back(
          attend(picture.view({picture.size(0), -1, 3, kHeadWidth}), shares.emplace_back()));
    }
    first_token[shard] = joined(shares, 1);
    return joined(mixed, 0);
  });
  add_update(x, mlp_, [](const at::Tensor& units, int) { return at::gelu(units); });
  return joined(first_token, 0).t();
}

}  // namespace ads
