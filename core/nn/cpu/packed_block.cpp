#include "core/nn/cpu/packed_block.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace ads {
namespace {

// Calls work(rows) for runs of whole tiles, equally many for each core.
template <typename Work>
void for_runs_of(int tokens, const Work& work) {
  // Longer runs read the weights less often, and shorter ones stay in a core's own cache.
  constexpr int kMostTiles = 12;
  const int tiles = cv::divUp(tokens, kTileRows);
  const int cores = cv::getNumThreads();
  const int runs = std::min(tiles, cv::divUp(tiles, kMostTiles * cores) * cores);
  in_parallel(runs, [&](int i) {
    work(cv::Range(tiles * i / runs * kTileRows,
                   std::min(tokens, tiles * (i + 1) / runs * kTileRows)));
  });
}

// One picture's queries, keys and values, as the products of attention read them.
class Heads {
 public:
  Heads(int count, int tokens, const Kernels& kernels)
      : kernels_(kernels),
        tokens_(tokens),
        padded_(cv::divUp(tokens, kernels.panel) * kernels.panel),
        queries_(tokens, count * kWidth),
        keys_(count, padded_ * kWidth),
        values_(count, tokens * kWidth),
        first_token_(count, tokens) {
    keys_.colRange((padded_ - kernels.panel) * kWidth, keys_.cols) = 0;
  }

  void set(cv::Range rows, const cv::Mat1f& qkv) {
    const int panel = kernels_.panel;
    for (int head = 0; head < keys_.rows; ++head) {
      for (int token = rows.start; token < rows.end; ++token) {
        const float* query = &qkv(token - rows.start, 3 * head * kWidth);
        const float* key = query + kWidth;
        const float* value = key + kWidth;
        std::copy_n(query, kWidth, &queries_(token, head * kWidth));
        float* column = &keys_(head, token / panel * panel * kWidth + token % panel);
        for (int i = 0; i < kWidth; ++i, column += panel) *column = key[i];
        for (int i = 0; i < kWidth; i += panel)
          std::copy_n(value + i, panel, &values_(head, i * tokens_ + token * panel));
      }
    }
  }

  // Once all rows are set.
  cv::Mat1f attend(cv::Range rows) {
    cv::Mat1f mixed(rows.size(), queries_.cols);
    cv::Mat1f odds(rows.size(), padded_);
    cv::Mat1f scales(rows.size(), 1);
    for (int head = 0; head < keys_.rows; ++head) {
      kernels_.multiply_floats({.rows = odds.rows,
                                .columns = padded_,
                                .depth = kWidth,
                                .left = &queries_(rows.start, head * kWidth),
                                .left_stride = queries_.cols,
                                .right = keys_[head],
                                .out = odds[0],
                                .out_stride = padded_});
      for (int row = 0; row < odds.rows; ++row) {
        std::fill(odds[row] + tokens_, odds[row] + padded_, -INFINITY);
        scales(row) = kernels_.softmax(odds[row], padded_);
      }
      if (rows.start == 0)
        odds(cv::Rect(0, 0, tokens_, 1)).convertTo(first_token_.row(head), CV_32F, scales(0));
      kernels_.multiply_floats({.rows = odds.rows,
                                .columns = kWidth,
                                .depth = tokens_,
                                .left = odds[0],
                                .left_stride = padded_,
                                .right = values_[head],
                                .out = &mixed(0, head * kWidth),
                                .out_stride = mixed.cols,
                                .row_scales = scales[0]});
    }
    return mixed;
  }

  const cv::Mat1f& first_token() const { return first_token_; }

 private:
  static constexpr int kWidth = PackedBlock::kHeadWidth;

  const Kernels& kernels_;
  int tokens_;
  int padded_;  // To whole panels.
  cv::Mat1f queries_;
  // These have a row for each head.
  cv::Mat1f keys_;
  cv::Mat1f values_;
  cv::Mat1f first_token_;
};

}  // namespace

PackedBlock::PackedBlock(const HalfWeights& attention, const HalfWeights& mlp, float epsilon,
                         const Arithmetic& arithmetic)
    : kernels_(arithmetic.kernels), epsilon_(epsilon) {
  const auto packed = [&](const HalfWeights& half) {
    return Half{half.norm_weight.clone(),
                half.norm_bias.clone(),
                {half.in, half.in_bias.clone(), arithmetic},
                {half.out, half.out_bias.clone(), arithmetic}};
  };
  attention_ = packed(attention);
  mlp_ = packed(mlp);
}

cv::Mat1f PackedBlock::inner_of(const Half& half, const cv::Mat1f& x) const {
  cv::Mat1f normed(x.size());
  for (int row = 0; row < x.rows; ++row) {
    kernels_->layer_norm(x[row], x.cols, half.norm_weight[0], half.norm_bias[0], epsilon_,
                         normed[row]);
  }
  return half.in.apply(normed);
}

cv::Mat1f PackedBlock::apply(const cv::Mat1f& x) const {
  Heads heads(x.cols / kHeadWidth, x.rows, *kernels_);
  for_runs_of(x.rows,
              [&](cv::Range rows) { heads.set(rows, inner_of(attention_, x.rowRange(rows))); });
  for_runs_of(x.rows, [&](cv::Range rows) {
    const cv::Mat1f run = x.rowRange(rows);
    attention_.out.add_to(run, heads.attend(rows));
    cv::Mat1f units = inner_of(mlp_, run);
    kernels_->gelu(units[0], static_cast<int>(units.total()));
    mlp_.out.add_to(run, units);
  });
  return heads.first_token();
}

}  // namespace ads
