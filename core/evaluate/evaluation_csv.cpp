#include "core/evaluate/evaluation_csv.h"

#include <algorithm>

#include "core/evaluate/steadiness.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

OwnCells evaluation_cells(const PairRow& row, const PairResult& result,
                          const std::vector<Retrial>& retrials, Convention convention) {
  const auto flag = [](bool value) { return value ? "true" : "false"; };
  const std::optional<KeypointShape>& shape = result.true_shape;
  OwnCells cells{{"same_side", row.same_side ? flag(*row.same_side) : ""},
                 {"keypoints_d", shape ? number_cell(shape->d) : ""},
                 {"keypoints_d_full", shape ? number_cell(shape->d_full) : ""}};
  for (const Retrial retrial : retrials) {
    const auto again = std::ranges::find(result.retrials, retrial, &RetrialResult::retrial);
    const bool ran = again != result.retrials.end();
    const QString prefix = retrial_name(retrial) + '_';
    cells.emplace_back(prefix + "reliable", ran ? flag(again->reliable) : "");
    for (const Measure measure : {Measure::s, Measure::turn, Measure::d, Measure::d_full}) {
      cells.emplace_back(prefix + measure_name(measure),
                         ran ? number_cell(value_of(again->measures[convention], measure)) : "");
    }
  }
  return cells;
}

}  // namespace

QByteArray evaluation_csv(const PairList& list, const PairResults& results,
                          const std::vector<Retrial>& retrials, Convention convention) {
  QByteArray table = results_header(list, evaluation_cells({}, {}, retrials, convention));
  for (size_t row = 0; row < results.size(); ++row) {
    if (!results[row]) continue;
    table += results_line(list, row, *results[row], convention,
                          evaluation_cells(list.rows[row], *results[row], retrials, convention));
  }
  return table;
}

}  // namespace ads
