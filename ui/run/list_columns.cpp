#include "ui/run/list_columns.h"

#include <QCollator>
#include <QFileInfo>

#include "core/figure/readouts.h"
#include "core/formats/number_reader.h"
#include "ui/plots/plots.h"

namespace ads {
namespace {

using Number = std::optional<double>;

// A cell that is empty until its row has a result.
template <typename Read>
auto from_result(const ListRows& rows, Read read) {
  return [&rows, read](size_t row) {
    const PairResult* result = rows.result(row);
    using Value = std::decay_t<std::invoke_result_t<Read, const PairResult&>>;
    return result ? std::invoke(read, *result) : Value();
  };
}

RowColumn as_result(RowColumn column) {
  column.of_result = true;
  return column;
}

RowColumn measure_column(const ListRows& rows, Measure measure) {
  const auto number = from_result(rows, [=, &rows](const PairResult& result) {
    return value_of(result, rows.convention(), measure);
  });
  const auto text = [=, &rows](size_t row) {
    return number(row) ? reading_of(rows.result(row)->measures[rows.convention()], measure).text()
                       : QString();
  };
  const bool uncertain = std::ranges::count(kUncertainMeasures, measure) > 0;
  return {.name = measure_name(measure),
          .heading = readout_label(measure, measure != Measure::d && measure != Measure::a),
          .help = measure_help(measure) + "\nIn the filter: " + measure_name(measure),
          .text = text,
          .number = number,
          .widest = !uncertain              ? "0.0000"
                    : measure == Measure::a ? "0.0000 ±0.0000"
                                            : "+00.00° ±0.00",
          .of_result = true,
          .measure = measure};
}

RowColumn mark_column(const ListRows& rows) {
  const auto signs = [&rows](size_t row) {
    const std::array marks{rows.mark_is_outdated(row) ? "?" : "", "✓", "✗"};
    return QString(marks.at(static_cast<size_t>(rows.mark(row)))) +
           (rows.work(row).notes.isEmpty() ? "" : "✎");
  };
  const auto colour = [&rows](size_t row) {
    if (rows.mark(row) == Mark::none)
      return rows.mark_is_outdated(row) ? &Theme::warning : &Theme::muted;
    return rows.mark(row) == Mark::accepted ? &Theme::shape : &Theme::error;
  };
  const auto words = [&rows](size_t row) {
    const QString mark = mark_name(rows.work(row).marking.mark);
    const bool outdated = rows.mark_is_outdated(row);
    return ((outdated ? "It was " + mark + " before its files changed." : mark) + '\n' +
            rows.work(row).notes)
        .trimmed();
  };
  return {.name = {},
          .heading = "✓",
          .help = "Your review: A accepts a row, and R rejects it",
          .text = signs,
          .widest = "✓✎",
          .colour = colour,
          .tooltip = words};
}

RowColumn status_column(const ListRows& rows) {
  return {.name = "status",
          .heading = "Status",
          .text = [&rows](size_t row) { return rows.status_text(row); },
          .widest = "has a warning",
          .colour = [&rows](size_t row) { return describe(rows.status(row)).colour; },
          .tooltip =
              [&rows](size_t row) {
                const PairResult* result = rows.result(row);
                return (describe(rows.status(row)).help + ' ' + (result ? result->message : ""))
                    .trimmed();
              },
          .before = [&rows](size_t a, size_t b) { return rows.status(a) < rows.status(b); }};
}

// PCK in percent, or IoU.
RowColumn truth_column(const ListRows& rows) {
  const PairList& list = *rows.list();
  const auto score = from_result(rows, [&list](const PairResult& result) -> Number {
    if (result.keypoints)
      return 100 * result.keypoints->pck(Stage::deformed, list.quoted_alpha(), list.pck_length);
    return result.mask_iou ? Number((*result.mask_iou)[Stage::deformed]) : Number();
  });
  if (list.truth == Truth::outlines)
    return number_column("iou", "IoU", "Overlap of the warped source outline and the target’s", 2,
                         score);
  return number_column("pck", "PCK %",
                       QString("Keypoints within %1 of the longer side of %2, in percent")
                           .arg(list.quoted_alpha())
                           .arg(pck_length_text(list.pck_length)),
                       0, score);
}

// It sorts by number if most of its cells are numbers; the rest, such as "NA", come last.
RowColumn own_column(const PairList& list, int cell) {
  constexpr size_t kSampledRows = 50;
  const QString& heading = list.other_headings[cell];
  const auto text = [&list, cell](size_t row) -> const QString& {
    return list.rows[row].other_cells[cell];
  };
  RowColumn column{.name = heading.toLower(),
                   .heading = heading,
                   .help = "The list’s " + heading,
                   .text = text,
                   .searched = true,
                   .decimal_mark = decimal_mark_of(list.rows.size(), text)};
  const auto numbers = std::make_shared<std::vector<Number>>();
  qsizetype lead = 0;
  for (size_t row = 0; row < list.rows.size(); ++row) {
    const bool numeric =
        numbers->emplace_back(number_in(text(row), column.decimal_mark)).has_value();
    if (!text(row).isEmpty() && text(row) != "NA") lead += numeric ? 1 : -1;
    if (row < kSampledRows && text(row).size() > column.widest.size())
      column.widest = text(row).left(28);
  }
  if (lead > 0) column.number = [numbers](size_t row) { return (*numbers)[row]; };
  return column;
}

// A line of text.
RowColumn words_column(const QString& heading, const RowColumn::Cell<QString>& text,
                       bool of_result) {
  return {.name = heading.toLower().replace(' ', '_'),
          .heading = heading,
          .text = text,
          .widest = QString(28, 'x'),
          .of_result = of_result,
          .searched = !of_result};
}

}  // namespace

RowColumn name_column(const ListRows& rows) {
  const auto name = [&rows](size_t row) {
    return QFileInfo(rows.list()->rows[row].target).fileName();
  };
  QCollator natural(QLocale::English);
  natural.setNumericMode(true);
  return {.name = "name",
          .heading = "Name",
          .text = name,
          .widest = "part-0000.png",
          .before = [=](size_t a, size_t b) { return natural(name(a), name(b)); }};
}

RowColumns columns_of(const ListRows& rows, const RowColumns& of_analysis) {
  const PairList& list = *rows.list();
  const auto listed = [&list](QString PairRow::* member) {
    return [&list, member](size_t row) { return list.rows[row].*member; };
  };
  const auto both = [&list](size_t row) {
    return list.rows[row].source + " → " + list.rows[row].target;
  };
  RowColumns columns{number_column("row", "#", "The row’s place in the list", 0,
                                   [](size_t row) { return static_cast<double>(row + 1); }),
                     {.name = {}, .heading = list.common_source ? "Image" : "Pair", .text = both},
                     mark_column(rows)};
  columns[kNumberColumn].widest = QString::number(std::max<size_t>(list.rows.size(), 10));
  columns.insert(columns.end(), of_analysis.begin(), of_analysis.end());
  columns.push_back(status_column(rows));

  using enum Measure;
  for (const Measure measure : {d, a}) columns.push_back(measure_column(rows, measure));
  if (list.truth != Truth::none) columns.push_back(as_result(truth_column(rows)));
  // Parts and specimens have words of their own to show first.
  const RowColumn summary = words_column("Summary", from_result(rows, &PairResult::summary), true);
  if (!list.is_analysed()) columns.push_back(summary);
  columns.push_back({.name = "class",
                     .heading = classes_of(list) == QStringList{{}} ? "" : "Class",
                     .text = listed(&PairRow::category),
                     .widest = "◆ motorbike(M)",
                     .searched = true});
  for (int cell = 0; cell < list.other_headings.size(); ++cell)
    columns.push_back(own_column(list, cell));
  for (const Measure measure : {worst, turn, s, t, d_view, d_shape, d_full, a_light, a_surface, mse,
                                theta, sx, sy, shear, tx, ty})
    columns.push_back(measure_column(rows, measure));

  const auto add_number = [&](const QString& name, const QString& heading, const QString& help,
                              auto read) {
    columns.push_back(as_result(number_column(name, heading, help, 2, from_result(rows, read))));
  };
  add_number("confidence", "Confidence", {}, [](const PairResult& result) {
    return result.ok && !std::isnan(result.confidence) ? Number(result.confidence) : Number();
  });
  for (int cell = 0; const QString& heading : rows.table().score_headings) {
    add_number(heading, heading, "As the table of results gave it",
               [at = cell++](const PairResult& result) {
                 return number_in(result.table_scores.value(at));
               });
  }
  for (const Measure measure : kUncertainMeasures) {
    add_number(uncertainty_name(measure), {}, {}, [=, &rows](const PairResult& result) {
      return result.measures[rows.convention()].uncertainty.of(measure);
    });
  }
  columns.insert(
      columns.end(),
      {words_column("Finding", from_result(rows, &PairResult::finding), true),
       as_result({"same_object", "Same object",
                  "Whether both pictures show one object, as far as its surface tells",
                  from_result(rows, same_object_text)}),
       as_result({"message", {}, {}, from_result(rows, &PairResult::message)}),
       {"review", {}, {}, [&rows](size_t row) { return rows.mark_text(row); }},
       words_column("Notes", [&rows](size_t row) { return rows.work(row).notes; }, false)});
  if (list.is_analysed()) columns.push_back(summary);
  // Words are not sought in a source that every row has.
  if (!list.common_source)
    columns.push_back(words_column("Source", listed(&PairRow::source), false));
  columns.push_back(words_column("Target", listed(&PairRow::target), false));
  return columns;
}

}  // namespace ads
