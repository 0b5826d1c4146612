#include "core/run/results_table.h"

#include <cmath>

#include <QHash>
#include <QRegularExpression>

#include "core/base/files.h"
#include "core/formats/csv.h"
#include "core/formats/number_reader.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

QString result_key(const QString& heading) {
  return heading.toLower().replace(' ', '_');
}

// What each of a list's other columns is, if the list is a table of results.
struct ResultColumns {
  QHash<QString, int> results;
  QList<int> scores;
  QList<int> own;

  explicit ResultColumns(const PairList& list) {
    static const QRegularExpression kScore(
        "^(pck_|iou$|iou_|keypoints_d|saved_again_|moved_|swapped_)");
    QStringList written = results_headings({}, {{"fingerprint", {}}});
    // In a table from before these were written, a column of such a name is the user's own.
    for (const auto& [first, mark] : {std::pair("turn_pm", "d_pm"), {"d_view", "d_shape"}}) {
      if (!std::ranges::count(list.other_headings, QString(mark), result_key))
        written = written.first(written.indexOf(first));
    }
    for (int i = 0; i < list.other_headings.size(); ++i) {
      const QString key = result_key(list.other_headings[i]);
      if (written.contains(key) && !results.contains(key)) {
        results[key] = i;
      } else {
        (kScore.match(key).hasMatch() ? scores : own) << i;
      }
    }
    // A shard's rows, or a filter's, keep the numbers that they had in the whole list.
    const int number = results.value("row", -1);
    const auto in_place = [&](const PairRow& row) {
      return number_in(row.other_cells[number]) == double(&row - list.rows.data() + 1);
    };
    if (number >= 0 && !std::ranges::all_of(list.rows, in_place)) own.prepend(number);
  }

  bool present() const {
    return results.contains("status") && results.contains("reliable") &&
           std::ranges::any_of(kMeasures,
                               [this](Measure m) { return results.contains(measure_name(m)); });
  }
};

QStringList cells_at(const QStringList& cells, const QList<int>& columns) {
  QStringList chosen;
  chosen.reserve(columns.size());
  for (const int column : columns) chosen << from_inert(cells[column]);
  return chosen;
}

void keep_own_columns(PairList& list, const ResultColumns& columns) {
  list.other_headings = cells_at(list.other_headings, columns.own);
  for (PairRow& row : list.rows) row.other_cells = cells_at(row.other_cells, columns.own);
}

class ResultReader {
 public:
  ResultReader(const PairList& list, const ResultColumns& columns)
      : list_(list), columns_(columns) {
    for (const Measure measure : kMeasures) names_ << measure_name(measure);
  }

  // With the convention of its numbers.
  std::pair<PairResult, Convention> read(size_t row) {
    row_ = row;
    const Convention convention = named("convention", convention_named, Convention::object);
    const QString status = text("status").toLower();
    if (status != "ok" && status != "error") throw fault("status", "ok or error");
    PairResult result{.ok = status == "ok", .message = from_inert(text("message"))};
    result.from_table = true;
    if (!result.ok) return {result, convention};
    result.reliable = flag("reliable");
    result.corrected = flag("corrected");
    result.confidence = number("confidence");
    result.engine = text("engine");
    result.mask_origin = named("mask", mask_origin_named, MaskOrigin::automatic);
    result.target_mask_origin = named("target_mask", mask_origin_named, MaskOrigin::automatic);
    result.selector = text("selector");
    result.pose = named("pose", pose_named, PoseModel::affine);
    result.quality = named("quality", quality_named, Quality::fast);
    result.finding = text("finding");
    result.summary = text("summary");
    if (!text("same_object").isEmpty()) result.same_object = flag("same_object");
    result.inputs = text("inputs");
    result.table_scores = cells_at(list_.rows[row].other_cells, columns_.scores);
    std::vector<double> values;
    values.reserve(names_.size());
    for (const QString& name : names_) values.push_back(number(name));
    const bool mirrored = flag("mirrored");
    result.measures = {measures_from({}, mirrored), measures_from({}, mirrored)};
    Measures& own =
        convention == Convention::paper ? result.measures.paper : result.measures.object;
    own = measures_from(values, mirrored);
    for (size_t i = 0; i < kUncertainMeasures.size(); ++i) {
      if (const double width = number(uncertainty_name(kUncertainMeasures.at(i))); width >= 0)
        own.uncertainty.widths.at(i) = width;
    }
    result.assumptions = {text("object").toLower() == "whole", flag("no_mirror")};
    return {result, convention};
  }

  void finish() const {
    if (const QString doubt = numbers_.doubt(); !doubt.isEmpty())
      throw cannot_read(list_.origin, "row" + doubt.mid(doubt.indexOf(' ')));
  }

 private:
  QString text(const QString& heading) const {
    return list_.rows[row_].other_cells.value(columns_.results.value(heading, -1)).trimmed();
  }

  Error fault(const QString& heading, const QString& expected) const {
    return cannot_read(list_.origin, QString("row %1: “%2” in column %3 is not %4")
                                         .arg(row_ + 1)
                                         .arg(text(heading).left(40), heading, expected));
  }

  double number(const QString& heading) {
    const auto value = numbers_.read(text(heading).toStdString(), static_cast<int>(row_) + 1);
    if (!value) throw fault(heading, "a number");
    return *value;
  }

  bool flag(const QString& heading) const {
    if (const std::optional<bool> value = flag_in(text(heading))) return *value;
    throw fault(heading, "true or false");
  }

  template <typename Value>
  Value named(const QString& heading, std::optional<Value> (*find)(const QString&),
              Value otherwise) const {
    if (text(heading).isEmpty()) return otherwise;
    if (const std::optional<Value> value = find(text(heading).toLower())) return *value;
    throw fault(heading, "a value that this ads knows");
  }

  const PairList& list_;
  const ResultColumns& columns_;
  QStringList names_;
  NumberReader numbers_{','};
  size_t row_ = 0;
};

}  // namespace

ResultsTable take_results(PairList& list) {
  const ResultColumns columns(list);
  if (!columns.present()) return {};
  ResultsTable table{.score_headings = cells_at(list.other_headings, columns.scores)};
  table.results.reserve(list.rows.size());
  ResultReader reader(list, columns);
  for (size_t row = 0; row < list.rows.size(); ++row) {
    auto [result, convention] = reader.read(row);
    if (row == 0) table.convention = convention;
    if (result.ok) list.rows[row].quality = result.quality;
    table.results.emplace_back(std::move(result));
  }
  reader.finish();
  keep_own_columns(list, columns);
  return table;
}

void drop_results(PairList& list) {
  if (const ResultColumns columns(list); columns.present()) keep_own_columns(list, columns);
}

}  // namespace ads
