#include "core/nn/sam_decoder.h"

#include <cmath>

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu.h>

namespace ads {
namespace {

constexpr int64_t kSamHeads = 8;
constexpr int64_t kSamRun = 512;
constexpr double kSamEpsilon = 1e-5;
// The output tokens: whether there is an object, the scores, and then one for each proposal.
constexpr int64_t kScoreToken = 1;
constexpr int64_t kFirstMaskToken = 2;

at::TensorOptions cpu_fp32() {
  return at::TensorOptions(at::kCPU).dtype(at::kFloat);
}

at::Tensor tensor_over(const cv::Mat1f& values) {
  return at::from_blob(values.data, {values.rows, values.cols});
}

// Random Fourier features of points within the unit square.
at::Tensor fourier_places(const std::vector<cv::Point2f>& points, const at::Tensor& frequencies) {
  const at::Tensor angles =
      (2 * tensor_over(cv::Mat(points).reshape(1)) - 1).mm(frequencies) * (2 * CV_PI);
  return at::cat({angles.sin(), angles.cos()}, 1);
}

// A transposed 2×2 convolution of stride 2, as a layer that gives a cell's four quarters in a row.
Dense enlarging(const Weights& weights, const std::string& name) {
  return {array_from(weights, name + ".weight").permute({2, 3, 1, 0}).flatten(0, 2),
          array_from(weights, name + ".bias").repeat({4}), cpu_fp32()};
}

}  // namespace

SamDecoder::Attention::Attention(const Weights& weights, const std::string& name)
    : queries(weights, name + ".q_proj", cpu_fp32()),
      keys(weights, name + ".k_proj", cpu_fp32()),
      values(weights, name + ".v_proj", cpu_fp32()),
      out(weights, name + ".o_proj", cpu_fp32()) {}

at::Tensor SamDecoder::Attention::operator()(const at::Tensor& asking, const at::Tensor& asked,
                                             const at::Tensor& told) const {
  const auto by_head = [](const Dense& layer, const at::Tensor& rows) {
    return by_runs(rows.size(0), kSamRun, [&](const RowSlice& run) { return layer(run(rows)); })
        .unflatten(1, {kSamHeads, -1})
        .transpose(0, 1);
  };
  const at::Tensor k = by_head(keys, asked);
  const at::Tensor v = by_head(values, told);
  return by_runs(asking.size(0), kSamRun, [&](const RowSlice& run) {
    const at::Tensor q = by_head(queries, run(asking)) / std::sqrt(k.size(2));
    // Softmax is slow along a last axis that is short.
    const at::Tensor shares = k.size(1) < q.size(1)
                                  ? k.bmm(q.transpose(1, 2)).softmax(1).transpose(1, 2)
                                  : q.bmm(k.transpose(1, 2)).softmax(2);
    return out(shares.bmm(v).transpose(0, 1).flatten(1));
  });
}

SamDecoder::Perceptron::Perceptron(const Weights& weights, const std::string& name) {
  for (const char* layer : {".proj_in", ".layers.0", ".proj_out"}) {
    if (weights.has_arrays_under(name + layer))
      layers.emplace_back(weights, name + layer, cpu_fp32());
  }
}

at::Tensor SamDecoder::Perceptron::operator()(at::Tensor rows) const {
  for (size_t i = 0; i < layers.size(); ++i) rows = layers[i](i == 0 ? rows : rows.relu());
  return rows;
}

SamDecoder::SamDecoder(const Weights& weights)
    : frequencies_(array_from(weights, "prompt_encoder.shared_embedding.positional_embedding")),
      cell_frequencies_(array_from(weights, "shared_image_embedding.positional_embedding")),
      roles_(array_from(weights, "prompt_encoder.point_embed.weight")),
      padding_(array_from(weights, "prompt_encoder.not_a_point_embed.weight")),
      output_tokens_(at::cat({array_from(weights, "mask_decoder.obj_score_token.weight"),
                              array_from(weights, "mask_decoder.iou_token.weight"),
                              array_from(weights, "mask_decoder.mask_tokens.weight")})),
      last_attention_(weights, "mask_decoder.transformer.final_attn_token_to_image"),
      last_norm_(weights, "mask_decoder.transformer.layer_norm_final_attn", kSamEpsilon, at::kCPU),
      first_enlarging_(enlarging(weights, "mask_decoder.upscale_conv1")),
      enlarged_norm_(weights, "mask_decoder.upscale_layer_norm", kSamEpsilon / 10, at::kCPU),
      second_enlarging_(enlarging(weights, "mask_decoder.upscale_conv2")),
      score_head_(weights, "mask_decoder.iou_prediction_head") {
  for (const std::string number : {"0", "1"}) {
    const std::string name = "mask_decoder.transformer.layers." + number;
    Round& round = rounds_.emplace_back(Round{{weights, name + ".self_attn"},
                                              {weights, name + ".cross_attn_token_to_image"},
                                              {weights, name + ".mlp"},
                                              {weights, name + ".cross_attn_image_to_token"},
                                              {}});
    for (const char* norm : {".layer_norm1", ".layer_norm2", ".layer_norm3", ".layer_norm4"}) {
      round.norms.emplace_back(weights, name + norm, kSamEpsilon, at::kCPU);
    }
  }
  for (size_t i = 0; i < std::tuple_size_v<Proposals>; ++i) {
    filter_heads_.emplace_back(weights,
                               "mask_decoder.output_hypernetworks_mlps." + std::to_string(i));
  }
}

at::Tensor SamDecoder::tokens_for(const std::vector<PromptPoint>& prompt) const {
  std::vector<at::Tensor> tokens{output_tokens_};
  for (const auto& [at, role] : prompt)
    tokens.push_back(fourier_places({at}, frequencies_) + roles_[role]);
  tokens.push_back(padding_);
  return at::cat(tokens);
}

at::Tensor SamDecoder::cell_logits(const at::Tensor& cells, const PromptEmbedding& image,
                                   const at::Tensor& filters) const {
  return by_runs(cells.size(0), kSamRun / 2, [&](const RowSlice& run) {
    const auto quarters = [](const at::Tensor& rows) {
      return rows.reshape({4 * rows.size(0), -1});
    };
    const at::Tensor middle = at::gelu(
        enlarged_norm_(quarters(first_enlarging_(run(cells)) + run(tensor_over(image.middle)))));
    const at::Tensor fine =
        at::gelu(second_enlarging_(middle) + quarters(run(tensor_over(image.fine))));
    return quarters(fine).mm(filters.t());
  });
}

Proposals SamDecoder::forward(const PromptEmbedding& image,
                              const std::vector<PromptPoint>& prompt) const {
  const int side = cvRound(std::sqrt(image.coarse.rows));
  std::vector<cv::Point2f> centres;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) centres.emplace_back(cv::Point2d(x + 0.5, y + 0.5) / side);
  }
  const at::Tensor cell_places = fourier_places(centres, cell_frequencies_);
  const at::Tensor places = tokens_for(prompt);
  at::Tensor tokens = places;
  at::Tensor cells = tensor_over(image.coarse);
  for (const Round& round : rounds_) {
    // The first round's tokens are their own places, and it has no shortcut.
    tokens =
        round.norms[0](&round == &rounds_.front()
                           ? round.among_tokens(tokens, tokens, tokens)
                           : tokens + round.among_tokens(tokens + places, tokens + places, tokens));
    const at::Tensor placed = cells + cell_places;
    tokens = round.norms[1](tokens + round.tokens_ask_image(tokens + places, placed, cells));
    tokens = round.norms[2](tokens + round.mlp(tokens));
    const at::Tensor update = round.image_asks_tokens(placed, tokens + places, tokens);
    cells = by_runs(cells.size(0), kSamRun,
                    [&](const RowSlice& run) { return round.norms[3](run(cells) + run(update)); });
  }
  tokens = last_norm_(tokens + last_attention_(tokens + places, cells + cell_places, cells));

  std::vector<at::Tensor> filters;
  filters.reserve(filter_heads_.size());
  for (const Perceptron& head : filter_heads_) {
    filters.push_back(head(tokens.narrow(0, kFirstMaskToken + std::ssize(filters), 1)));
  }
  const at::Tensor logits = cell_logits(cells, image, at::cat(filters))
                                .view({side, side, 2, 2, 2, 2, -1})
                                .permute({6, 0, 2, 4, 1, 3, 5})
                                .flatten(4, 6)
                                .flatten(1, 3);
  const at::Tensor scores = score_head_(tokens.narrow(0, kScoreToken, 1)).sigmoid()[0];
  Proposals proposals;
  for (int64_t i = 0; Proposal & proposal : proposals) {
    proposal = {to_mat(logits[i]), scores[i].item<double>()};
    ++i;
  }
  return proposals;
}

}  // namespace ads
