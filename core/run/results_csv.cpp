#include "core/run/results_csv.h"

#include <cmath>
#include <span>

#include <QRegularExpression>

#include "core/formats/csv.h"

namespace ads {
namespace {

using Cells = OwnCells;

// A negative number is no formula, and stays a number.
QString copied_cell(const QString& text) {
  static const QRegularExpression kNegative(R"(\A-\d*[.,]?\d+([eE][-+]?\d+)?\z)");
  return kNegative.match(text).hasMatch() ? text : inert(text);
}

void add_scores(Cells& cells, const PairList& list, const PairResult& result,
                std::initializer_list<double> alphas) {
  const ByStage<const char*> suffix{{"_unaligned", "_affine", ""}};
  for (const Stage stage : {Stage::deformed, Stage::aligned, Stage::unaligned}) {
    if (list.truth == Truth::outlines) {
      cells.emplace_back(QString("iou") + suffix[stage],
                         result.mask_iou ? number_cell((*result.mask_iou)[stage]) : "");
    } else if (list.truth == Truth::keypoints) {
      for (const double alpha : alphas) {
        cells.emplace_back(QString("pck_%1%2").arg(alpha).arg(suffix[stage]),
                           result.keypoints
                               ? number_cell(result.keypoints->pck(stage, alpha, list.pck_length))
                               : "");
      }
    }
  }
}

Cells cells_of(const PairList& list, size_t index, const PairRow& row, const PairResult& result,
               Convention convention, const OwnCells& own) {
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
  const auto add_measures = [&](std::span<const Measure> which) {
    for (const Measure measure : which) {
      cells.emplace_back(measure_name(measure), if_ok(number_cell(value_of(measures, measure))));
    }
  };
  // Scripts count columns, so those of version 1 keep their places and later ones follow them all.
  constexpr size_t kFirstMeasures = static_cast<size_t>(Measure::mse) + 1;
  add_measures(std::span(kMeasures).first(kFirstMeasures));
  add_scores(cells, list, result, {0.05, 0.1});
  cells.insert(cells.end(), {{"class", inert(row.category)},
                             {"engine", inert(result.engine)},
                             {"mask", if_ok(origin_name(result.mask_origin))},
                             {"convention", convention_name(convention)},
                             {"corrected", flag(result.corrected)}});
  for (const auto& [heading, text] : own) cells.emplace_back(inert(heading), copied_cell(text));
  add_measures(std::array{Measure::turn, Measure::d_full, Measure::a_light, Measure::a_surface,
                          Measure::worst});
  cells.insert(cells.end(), {{"target_mask", if_ok(origin_name(result.target_mask_origin))},
                             {"selector", inert(result.selector)},
                             {"pose", if_ok(pose_name(result.pose))},
                             {"finding", inert(result.finding)}});
  if (list.has_landmarks) add_scores(cells, list, result, {0.02});
  cells.insert(cells.end(), {{"quality", if_ok(quality_name(result.quality))},
                             {"inputs", if_ok(inert(result.inputs))}});
  add_measures(std::array{Measure::d_view, Measure::d_shape});
  cells.insert(cells.end(),
               {{"same_object", same_object_text(result)}, {"summary", inert(result.summary)}});
  for (const Measure measure : kUncertainMeasures) {
    cells.emplace_back(uncertainty_name(measure),
                       if_ok(number_cell(measures.uncertainty.of(measure))));
  }
  cells.insert(cells.end(), {{"object", if_ok(result.assumptions.object_name())},
                             {"no_mirror", flag(result.assumptions.no_mirror)}});
  return cells;
}

}  // namespace

QString number_cell(std::optional<double> value) {
  return value && !std::isnan(*value) ? QString::number(*value, 'g', 8) : QString();
}

QStringList results_headings(const PairList& list, const OwnCells& own) {
  QStringList headings;
  for (const auto& cell : cells_of(list, 0, {}, {}, Convention::object, own))
    headings << cell.first;
  for (QString heading : list.other_headings) {
    while (headings.contains(inert(heading))) heading.prepend("list_");
    headings << inert(heading);
  }
  return headings;
}

QByteArray results_header(const PairList& list, const OwnCells& own) {
  return csv_line(results_headings(list, own));
}

QByteArray results_line(const PairList& list, size_t row, const PairResult& result,
                        Convention convention, const OwnCells& own) {
  const PairRow& pair = list.rows.at(row);
  QStringList values;
  for (const auto& cell : cells_of(list, row, pair, result, convention, own)) values << cell.second;
  for (const QString& text : pair.other_cells) values << copied_cell(text);
  return csv_line(values);
}

}  // namespace ads
