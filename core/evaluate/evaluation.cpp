#include "core/evaluate/evaluation.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ads {
namespace {

template <typename ScoreOf>
std::vector<ClassScore> by_class(const PairList& list, const PairResults& results,
                                 const ScoreOf& score_of) {
  std::map<QString, ClassScore> classes;
  for (size_t row = 0; row < results.size(); ++row) {
    const std::optional<ByStage<double>> score =
        results[row] ? score_of(*results[row]) : std::nullopt;
    if (!score) continue;
    for (const QString& category : std::set{QString(), list.rows[row].category}) {
      ClassScore& total = classes.try_emplace(category, ClassScore{category}).first->second;
      ++total.pairs;
      for (const Stage stage : kStages) total.mean[stage] += (*score)[stage];
    }
  }
  std::vector<ClassScore> scores;
  for (auto& [category, total] : classes) {
    for (double& value : total.mean.values) value /= total.pairs;
    scores.push_back(total);
  }
  return scores;
}

}  // namespace

std::vector<ClassScore> pck_by_class(const PairList& list, const PairResults& results, double alpha,
                                     PckLength length) {
  return by_class(list, results, [&](const PairResult& result) -> std::optional<ByStage<double>> {
    if (!result.keypoints) return std::nullopt;
    ByStage<double> pck;
    for (const Stage stage : kStages) pck[stage] = result.keypoints->pck(stage, alpha, length);
    return pck;
  });
}

std::vector<ClassScore> mask_iou_by_class(const PairList& list, const PairResults& results) {
  return by_class(list, results, [](const PairResult& result) { return result.mask_iou; });
}

Agreement agreement(const PairList& list, const PairResults& results, Measure measure,
                    Convention convention) {
  const size_t column = std::ranges::find(kTrueMeasures, measure) - kTrueMeasures.begin();
  Agreement found;
  for (size_t row = 0; row < results.size(); ++row) {
    const std::vector<double>& truth = list.rows[row].true_differences;
    if (!results[row] || !results[row]->ok || column >= truth.size()) continue;
    const Measures& measures = results[row]->measures[convention];
    const std::optional<double> value = value_of(measures, measure);
    if (!value || std::isnan(truth[column])) continue;
    found.rows.push_back(row);
    found.truth.push_back(truth[column]);
    found.measured.push_back(*value);
    found.mse.push_back(measures.mse);
  }
  return found;
}

}  // namespace ads
