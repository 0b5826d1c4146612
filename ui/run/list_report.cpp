#include "ui/run/list_report.h"

#include <QDir>

#include "ui/plots/chart.h"
#include "ui/plots/plots.h"

namespace ads {
namespace {

constexpr size_t kWorstPairsPictured = 12;
constexpr size_t kDoubtedPairsPictured = 4;
constexpr size_t kFailedPairsNamed = 10;

struct ReportedRow {
  QString heading;
  QString note;
  std::function<Scene(const Runner&)> scene;  // Empty for a failed row.
};

std::vector<QStringList> spread_table(const ListRows& all, const std::vector<size_t>& reliable) {
  using enum Measure;
  std::vector<QStringList> table;
  for (const Measure measure : {turn, s, t, d, d_full, a, a_surface, worst}) {
    std::vector<double> values;
    for (const size_t row : reliable) {
      if (const auto value = value_of(*all.result(row), all.convention(), measure))
        values.push_back(*value);
    }
    if (values.empty()) continue;
    std::ranges::sort(values);
    QStringList& line = table.emplace_back(QStringList{measure_label(measure)});
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const double place = share * static_cast<double>(values.size() - 1);
      line << formatted(measure, std::lerp(values[cvFloor(place)], values[cvCeil(place)],
                                           place - std::floor(place)));
    }
  }
  if (!table.empty()) {
    table.insert(table.begin(), {"Of the reliable pairs", "least", "lower quartile", "median",
                                 "upper quartile", "most"});
  }
  return table;
}

QString counts_text(const std::vector<std::pair<qsizetype, const char*>>& counts) {
  QStringList parts;
  for (const auto& [count, name] : counts) {
    if (count > 0) parts << QString("%1 %2").arg(count).arg(name);
  }
  return parts.join(", ");
}

ReportedRow reported_row(const Run& run, size_t row) {
  const ListRows& all = run.rows();
  const PairRow& pair = run.list().rows[row];
  const PairResult& result = *all.result(row);
  QStringList notes{result.ok ? "" : result.message, all.work(row).notes};
  if (all.mark(row) != Mark::none) notes.prepend("Marked as " + mark_name(all.mark(row)) + '.');
  notes.removeAll("");
  ReportedRow reported{QString("Row %1: ").arg(row + 1) + QFileInfo(pair.source).fileName() +
                           " → " + QFileInfo(pair.target).fileName(),
                       notes.join(' '),
                       {}};
  if (result.ok) reported.scene = run.scene_maker(row);
  return reported;
}

}  // namespace

ExportWork list_report(const QString& path, const Run& run, const std::vector<size_t>& rows,
                       std::optional<Measure> worst_by, const FigureOptions& look) {
  check_report_path(path);
  run.list().files().check(path);
  const ListRows& all = run.rows();
  std::vector<size_t> computed;
  std::vector<size_t> reliable;
  std::vector<size_t> doubted;
  std::vector<size_t> failed;
  for (const size_t row : rows) {
    const PairResult* result = all.result(row);
    if (!result) continue;
    computed.push_back(row);
    const bool sure = result->ok && result->reliable;
    (sure ? reliable : result->ok ? doubted : failed).push_back(row);
  }
  if (computed.empty()) throw Error("None of the table’s pairs is computed. Press Compute all.");

  const PairList& list = run.list();
  ReportSummary summary{QFileInfo(QDir::cleanPath(list.origin)).fileName()};
  const QString& filter = all.filter().text();
  summary.lines << QString("%1 %2%3: %4.")
                       .arg(QString::number(rows.size()), rows.size() == 1 ? "pair" : "pairs",
                            all.filter().empty()
                                ? ""
                                : QString(" of %1 match “").arg(list.rows.size()) + filter + "”",
                            counts_text(
                                {{std::ssize(reliable), "reliable"},
                                 {std::ssize(doubted), "unreliable"},
                                 {std::ssize(failed), "failed"},
                                 {std::ssize(rows) - std::ssize(computed), "not computed"}}));
  const QString marks =
      counts_text({{all.tally().accepted, "accepted"}, {all.tally().rejected, "rejected"}});
  if (const qsizetype old = all.tally().outdated; old > 0)
    summary.lines << QString("%1 have numbers from another model, precision or release.").arg(old);
  if (!marks.isEmpty()) summary.lines << "In the review: " + marks + '.';
  summary.table = spread_table(all, reliable);
  const PairResults kept = all.kept_results();
  const ListPlots plots{list, kept, all.convention(), theme_on(Qt::white)};
  if (reliable.size() + doubted.size() > 1) {
    summary.pictures = {
        QImage::fromData(charts_file(FigureFormat::png,
                                     {plots.scatter(plots.axis(Measure::d), plots.axis(Measure::a)),
                                      plots.histogram(plots.axis(worst_by.value_or(Measure::d)))},
                                     kFigureWidth))};
  }

  std::vector<ReportedRow> cases;
  const auto take = [&](const std::vector<size_t>& from, size_t most) {
    const size_t count = std::min(most, from.size());
    for (size_t i = 0; i < count; ++i) cases.push_back(reported_row(run, from[i]));
    return static_cast<qsizetype>(count);
  };
  if (worst_by) {
    std::ranges::stable_sort(reliable, std::greater(), [&](size_t row) {
      return value_of(*all.result(row), all.convention(), *worst_by);
    });
    const QByteArray largest = ("with the largest " + measure_label(*worst_by)).toUtf8();
    summary.lines << "Pairs that follow: " +
                         counts_text({{take(reliable, kWorstPairsPictured), largest.constData()},
                                      {take(doubted, kDoubtedPairsPictured), "unreliable"},
                                      {take(failed, kFailedPairsNamed), "failed"}}) +
                         '.';
  } else {
    summary.lines << QString("Pairs that follow: the first %1 computed, as the table was sorted.")
                         .arg(take(computed, kWorstPairsPictured));
  }

  return [=](const Runner& runner) {
    PdfReport report(summary, look);
    for (size_t done = 0; const auto& [heading, note, scene] : cases) {
      runner.progress.at({}, done++, cases.size());
      try {
        scene ? report.add_case(heading, scene(runner), note) : report.add_remark(heading, note);
      } catch (const Error& error) {
        // A table of results may be reviewed without some of its images.
        report.add_remark(heading, note + (note.isEmpty() ? "" : " ") + message_of(error));
      }
    }
    throw_if_stopped(runner.progress.stop);
    report.write(path);
  };
}

}  // namespace ads
