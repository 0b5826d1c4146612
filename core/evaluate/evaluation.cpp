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

void Agreement::add(size_t row, double true_value, double value, double plain_error) {
  rows.push_back(row);
  truth.push_back(true_value);
  measured.push_back(value);
  mse.push_back(plain_error);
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
    found.add(row, truth[column], *value, measures.mse);
  }
  return found;
}

Agreement shape_agreement(const PairResults& results, Measure measure) {
  Agreement found;
  for (size_t row = 0; row < results.size(); ++row) {
    if (!results[row] || !results[row]->true_shape) continue;
    const KeypointShape& truth = *results[row]->true_shape;
    const Measures& measures = results[row]->measures.object;
    const std::optional<double> value = value_of(measures, measure);
    if (value) found.add(row, measure == Measure::d ? truth.d : truth.d_full, *value, measures.mse);
  }
  return found;
}

PairResults same_side_only(const PairList& list, PairResults results) {
  for (size_t row = 0; row < results.size(); ++row) {
    if (!list.rows[row].same_side.value_or(false)) results[row].reset();
  }
  return results;
}

}  // namespace ads
