#include "core/lists/results_csv.h"

#include "core/lists/csv.h"

namespace ads {
namespace {

using Cells = std::vector<std::pair<QString, QString>>;  // Heading and value.

QString number_cell(std::optional<double> value) {
  return value ? QString::number(*value, 'g', 8) : QString();
}

void add_scores(Cells& cells, Truth truth, const PairResult& result) {
  const ByStage<const char*> suffix{{"_unaligned", "_affine", ""}};
  for (const Stage stage : {Stage::deformed, Stage::aligned, Stage::unaligned}) {
    if (truth == Truth::outlines) {
      cells.emplace_back(QString("iou") + suffix[stage],
                         result.mask_iou ? number_cell((*result.mask_iou)[stage]) : "");
    } else if (truth == Truth::keypoints) {
      for (const double alpha : {0.05, 0.1}) {
        cells.emplace_back(
            QString("pck_%1%2").arg(alpha).arg(suffix[stage]),
            result.keypoints ? number_cell(result.keypoints->pck(stage, alpha)) : "");
      }
    }
  }
}

Cells cells_of(const PairList& list, size_t index, const PairRow& row, const PairResult& result,
               Convention convention) {
  const auto if_ok = [&](const QString& text) { return result.ok ? text : QString(); };
  const auto flag = [&](bool value) { return if_ok(value ? "true" : "false"); };
  const Measures& measures = result.measures[convention];
  Cells cells{{"row", QString::number(index + 1)},
              {"source", inert(row.source)},
              {"target", inert(row.target)},
              {"status", result.ok ? "ok" : "error"},
              {"message", inert(result.message)},
              {"reliable", flag(result.reliable)},
              {"confidence", if_ok(number_cell(result.confidence))},
              {"mirrored", flag(measures.pose.mirrored)}};
  for (const Measure measure : kMeasures) {
    cells.emplace_back(measure_name(measure), if_ok(number_cell(value_of(measures, measure))));
  }
  add_scores(cells, list.truth, result);
  cells.insert(cells.end(), {{"class", inert(row.category)},
                             {"engine", result.engine},
                             {"mask", if_ok(origin_name(result.mask_origin))},
                             {"convention", convention_name(convention)},
                             {"corrected", flag(result.corrected)}});
  return cells;
}

}  // namespace

QByteArray results_header(const PairList& list) {
  QStringList headings;
  for (const auto& cell : cells_of(list, 0, {}, {}, Convention::object)) headings << cell.first;
  return csv_line(headings);
}

QByteArray results_line(const PairList& list, size_t row, const PairResult& result,
                        Convention convention) {
  QStringList values;
  for (const auto& cell : cells_of(list, row, list.rows.at(row), result, convention)) {
    values << cell.second;
  }
  return csv_line(values);
}

}  // namespace ads
