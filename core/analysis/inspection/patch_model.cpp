#include "core/analysis/inspection/patch_model.h"

#include <algorithm>
#include <numeric>

#include "core/base/in_order.h"
#include "core/base/sampling.h"

namespace ads {
namespace {

// The search for the nearest token takes time for each.
constexpr size_t kMostBankParts = 24;

cv::Mat1f judged_tokens(const PartPatches& part) {
  cv::Mat1f tokens;
  for (int i = 0; i < part.tokens.rows; ++i) {
    if (part.judged(i) != 0) tokens.push_back(part.tokens.row(i));
  }
  return tokens;
}

// The sums that a Gaussian is fitted from.
struct TokenMoments {
  cv::Mat1d sum;
  cv::Mat1d products;
  double count = 0;

  explicit TokenMoments(const cv::Mat1f& tokens)
      : products(cv::Mat1f(tokens.t() * tokens)), count(tokens.rows) {
    cv::reduce(tokens, sum, 0, cv::REDUCE_SUM, CV_64F);
  }
  TokenMoments(const TokenMoments& a, const TokenMoments& b, double weight)
      : sum(a.sum + weight * b.sum),
        products(a.products + weight * b.products),
        count(a.count + weight * b.count) {}
};

// Few parts have not shown every direction in which tokens vary, so they get a larger ridge.
void fit_gaussian(PatchModel& model, const TokenMoments& moments, size_t parts) {
  constexpr double kLeastVariance = 1e-7;
  const double ridge = 0.02 + 0.2 / static_cast<double>(parts);
  const cv::Mat1d mean(moments.sum / moments.count);
  cv::Mat1d covariance(moments.products / moments.count - mean.t() * mean);
  covariance.diag() += std::max(kLeastVariance, ridge * cv::mean(covariance.diag())[0]);
  model.mean = cv::Mat1f(mean);
  model.precision = cv::Mat1f(cv::Mat1d(covariance.inv(cv::DECOMP_CHOLESKY)));
}

// Before the surroundings are weighed and the map is pooled.
PatchScores patch_distances(const PartPatches& part, const PatchModel& model,
                            std::optional<size_t> left_out) {
  const cv::Mat1f& tokens = part.tokens;
  std::vector<cv::Mat1f> cosines(model.bank.size());
  in_parallel(static_cast<int>(model.bank.size()), [&](int i) {
    keep_blas_on_this_thread();
    if (model.bank_parts[i] != left_out)
      cv::reduce(cv::Mat1f(tokens * model.bank[i].t()), cosines[i], 1, cv::REDUCE_MAX);
  });
  PatchScores scores;
  cv::Mat1f best(tokens.rows, 1, -1.0F);
  double likeness = -HUGE_VAL;
  for (size_t i = 0; i < cosines.size(); ++i) {
    if (cosines[i].empty()) continue;
    best = cv::max(best, cosines[i]);
    if (const double own = cv::sum(cosines[i])[0]; own > likeness) {
      likeness = own;
      scores.nearest = model.bank_parts[i];
    }
  }
  const cv::Mat1f centred(tokens - cv::repeat(model.mean, tokens.rows, 1));
  cv::Mat1f mahalanobis;
  cv::reduce(centred.mul(centred * model.precision), mahalanobis, 1, cv::REDUCE_AVG);
  cv::sqrt(cv::max(mahalanobis.mul(1 - best), 0), scores.map);
  scores.map = cv::Mat1f(scores.map.reshape(1, part.crop.grid.height).mul(part.weights));
  scores.map.setTo(0, ~part.judged);
  return scores;
}

double top_mean(const cv::Mat1f& map, const cv::Mat1b& where) {
  std::vector<float> values;
  for (int i = 0; i < map.size().area(); ++i) {
    if (where(i) != 0) values.push_back(map(i));
  }
  std::ranges::sort(values, std::greater());
  values.resize(std::min<size_t>(values.size(), cvRound(kInspectedPatches / 100.0)));
  return values.empty() ? 0 : cv::mean(values)[0];
}

PatchScores pooled(PatchScores scores, const PartPatches& part, double surroundings) {
  cv::Mat1f(scores.map * surroundings).copyTo(scores.map, ~part.on_object);
  scores.value = top_mean(scores.map, part.judged);
  scores.map = cv::min(scores.map, scores.value);
  return scores;
}

// The mask may hold only a piece of the part, so the rest counts in full unless it varies more.
double weight_of_surroundings(const std::vector<PartPatches>& good,
                              const std::vector<PatchScores>& left_out) {
  constexpr double kAlike = 1.15;
  std::vector<double> ratios;
  for (size_t i = 0; i < left_out.size(); ++i) {
    const double on = top_mean(left_out[i].map, cv::Mat1b(good[i].judged & good[i].on_object));
    const double off = top_mean(left_out[i].map, cv::Mat1b(good[i].judged & ~good[i].on_object));
    if (on > 0 && off > 0) ratios.push_back(on / off);
  }
  std::ranges::sort(ratios);
  return ratios.empty() ? 1 : std::min(1.0, kAlike * ratios[ratios.size() / 2]);
}

}  // namespace

LearntPatches learn_patches(const std::vector<PartPatches>& good, const Progress& progress) {
  LearntPatches learnt;
  PatchModel& model = learnt.model;
  std::vector<size_t> parts(good.size());
  std::iota(parts.begin(), parts.end(), 0);
  model.bank_parts = evenly_spaced(parts, kMostBankParts);
  for (const size_t part : model.bank_parts) model.bank.push_back(judged_tokens(good[part]));
  TokenMoments all(judged_tokens(good[0]));
  for (size_t i = 1; i < good.size(); ++i) all = {all, TokenMoments(judged_tokens(good[i])), 1};
  fit_gaussian(model, all, good.size());
  if (good.size() == 1) return learnt;

  std::vector<PatchScores> left_out;
  in_order(
      progress, "Learning their patches", good.size(),
      [&](size_t i) {
        PatchModel others{model.bank, model.bank_parts, {}, {}};
        fit_gaussian(others, {all, TokenMoments(judged_tokens(good[i])), -1}, good.size());
        return patch_distances(good[i], others, i);
      },
      [&](size_t, const PatchScores& scores) { left_out.push_back(scores); });
  model.surroundings = weight_of_surroundings(good, left_out);
  for (size_t i = 0; i < good.size(); ++i)
    learnt.left_out.push_back(pooled(left_out[i], good[i], model.surroundings).value);
  return learnt;
}

PatchScores score_patches(const PartPatches& part, const PatchModel& model) {
  return pooled(patch_distances(part, model, {}), part, model.surroundings);
}

}  // namespace ads
