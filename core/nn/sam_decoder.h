#pragma once

#include "core/nn/layers.h"
#include "core/segment/prompt_network.h"

namespace ads {

// SAM's prompt encoder and mask decoder. It is small, so it always runs in fp32 on the CPU.
class SamDecoder {
 public:
  explicit SamDecoder(const Weights& weights);

  Proposals forward(const PromptEmbedding& image, const std::vector<PromptPoint>& prompt) const;

 private:
  struct Attention {
    Attention(const Weights& weights, const std::string& name);
    at::Tensor operator()(const at::Tensor& asking, const at::Tensor& asked,
                          const at::Tensor& told) const;

    Dense queries, keys, values, out;
  };
  // With ReLU between its layers.
  struct Perceptron {
    Perceptron(const Weights& weights, const std::string& name);
    at::Tensor operator()(at::Tensor rows) const;

    std::vector<Dense> layers;
  };
  struct Round {
    Attention among_tokens;
    Attention tokens_ask_image;
    Perceptron mlp;
    Attention image_asks_tokens;
    std::vector<LayerNorm> norms;  // One after each of those.
  };

  at::Tensor tokens_for(const std::vector<PromptPoint>& prompt) const;
  // A column for each row of `filters`, and a row for each of the finest cells, in nested order.
  at::Tensor cell_logits(const at::Tensor& cells, const PromptEmbedding& image,
                         const at::Tensor& filters) const;

  at::Tensor frequencies_;
  at::Tensor cell_frequencies_;
  at::Tensor roles_;
  at::Tensor padding_;
  at::Tensor output_tokens_;
  std::vector<Round> rounds_;
  Attention last_attention_;
  LayerNorm last_norm_;
  Dense first_enlarging_;
  LayerNorm enlarged_norm_;
  Dense second_enlarging_;
  std::vector<Perceptron> filter_heads_;
  Perceptron score_head_;
};

}  // namespace ads
