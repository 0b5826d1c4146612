#include <cmath>
#include <cstdio>

#include "core/measure/uncertainty.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/pair_sets.h"

namespace ads::test {
namespace {

// The weights under which nine in ten of `goals` lie below the weighted sum of their row's `terms`:
// quantile regression, by reweighted least squares.
cv::Mat1d ninth_decile_regression(const cv::Mat1d& terms, const cv::Mat1d& goals) {
  constexpr double kQuantile = 0.9;
  constexpr double kPull = 2;  // Towards zero, but for the constant.
  cv::Mat1d pull = cv::Mat1d::eye(terms.cols, terms.cols) * kPull;
  pull(terms.cols - 1, terms.cols - 1) = 0;
  cv::Mat1d weights(terms.cols, 1, 0.0);
  for (int round = 0; round < 300; ++round) {
    const cv::Mat1d misses(goals - terms * weights);
    cv::Mat1d weighted = terms.clone();
    for (int i = 0; i < terms.rows; ++i)
      weighted.row(i) *= (misses(i) > 0 ? kQuantile : 1 - kQuantile) / (std::abs(misses(i)) + 0.02);
    cv::solve(weighted.t() * terms + pull, weighted.t() * goals, weights, cv::DECOMP_CHOLESKY);
  }
  return weights;
}

}  // namespace

void intervals(Engine& engine, int count) {
  CaseRecords records;
  for (const auto& [name, cases] : {std::pair("retakes", 3 * count),
                                    {"retakes-willow", count},
                                    {"retakes-teapots", count * 3 / 4},
                                    {"retakes-faces", count / 2},
                                    {"retakes-shells", count * 7 / 10},
                                    {"retakes-wings", count * 5 / 8}}) {
    std::ranges::copy(records_of(pair_set(name, cases), engine), std::back_inserter(records));
  }
  std::erase(records, CaseRecord());
  constexpr int kCount = std::tuple_size_v<IntervalTerms>;
  cv::Mat1d terms(static_cast<int>(records.size()), kCount);
  for (int i = 0; i < terms.rows; ++i) {
    for (int k = 0; k < kCount; ++k) terms(i, k) = records[i].at(QString("term %1").arg(k));
  }
  std::printf("The weights of interval_terms(), from %d retakes:\n", terms.rows);
  for (const char* key : {"turn", "change in s", "d", "a"}) {
    cv::Mat1d goals(terms.rows, 1);
    for (int i = 0; i < goals.rows; ++i) goals(i) = std::log(records[i].at(key) + 1e-7);
    std::printf("  %s:", key);
    for (const double weight : ninth_decile_regression(terms, goals)) std::printf(" %.2f", weight);
    std::puts("");
  }
}

}  // namespace ads::test
