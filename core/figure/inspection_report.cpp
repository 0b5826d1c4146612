#include "core/figure/inspection_report.h"

#include <algorithm>

#include <QFileInfo>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/figure/pdf_report.h"

namespace ads {
namespace {

constexpr size_t kMostPartsListed = 200;
constexpr size_t kMostPartsPictured = 20;
constexpr size_t kFewestPartsPictured = 3;

// From the folder that they all lie under.
QStringList short_names(const std::vector<Judgement>& judgements) {
  QStringList names;
  for (const Judgement& each : judgements) names << QFileInfo(each.image).absoluteFilePath();
  QString shared = names.value(0);
  for (const QString& name : names) {
    while (!name.startsWith(shared)) shared.chop(1);
  }
  for (QString& name : names) name.remove(0, shared.lastIndexOf('/') + 1);
  return names;
}

// A bar for each score, the highest first. The axis ends where the limit can still be seen.
QImage score_chart(std::vector<Judgement> judgements) {
  constexpr QSize kSize(680, 150);
  constexpr int kDensity = 3;
  constexpr double kHighest = 4;
  std::erase_if(judgements, [](const Judgement& each) { return !each.score; });
  if (judgements.size() < 2) return {};
  std::ranges::sort(judgements, std::greater(), &Judgement::score);
  const Theme theme = theme_on(Qt::white);
  const double top = std::clamp(std::ceil(*judgements.front().score), 2.0, kHighest);
  const QRectF plot(34, 24, kSize.width() - 68, kSize.height() - 32);
  const auto y_of = [&](double score) {
    return plot.bottom() - plot.height() * std::min(score, top) / top;
  };

  QImage image = blank_sheet(kSize * kDensity, kFigureDpi);
  QPainter painter(&image);
  painter.scale(kDensity, kDensity);
  painter.setFont(figure_font(Lettering::kSmallest));
  painter.setPen(theme.muted);
  painter.drawText(QPointF(0, 12), "Each part’s score");
  const double step = std::min(24.0, plot.width() / static_cast<double>(judgements.size()));
  for (double x = plot.left(); const Judgement& each : judgements) {
    const QPointF corner(x, y_of(*each.score));
    x += step;
    painter.fillRect(QRectF(corner, QPointF(x - (step > 3 ? 1 : 0), plot.bottom())),
                     theme.*verdict_colour(each.verdict));
  }
  for (int score = 0; score <= top; ++score) {
    const bool cut = score == top && judgements.front().score > top;
    painter.drawText(QRectF(0, y_of(score) - 8, plot.left() - 6, 16),
                     Qt::AlignRight | Qt::AlignVCenter, (cut ? "≥ " : "") + QString::number(score));
  }
  painter.setPen(QPen(theme.ink, 0.8, Qt::DashLine));
  painter.drawLine(QLineF(plot.left(), y_of(1), plot.right(), y_of(1)));
  painter.drawText(QPointF(plot.right() + 5, y_of(1) + 4), "limit");
  return image;
}

}  // namespace

void write_inspection_report(const QString& path, const Runner& runner, const Inspector& inspector,
                             std::vector<Judgement> judgements,
                             const std::optional<EscapeCheck>& escapes) {
  check_report_path(path);
  std::ranges::stable_sort(judgements, is_worse);
  const QStringList names = short_names(judgements);
  const size_t rejected =
      judgements.size() - std::ranges::count(judgements, Verdict::pass, &Judgement::verdict);
  const size_t pictured =
      std::min(judgements.size(), std::clamp(rejected, kFewestPartsPictured, kMostPartsPictured));

  ReportSummary summary{"Inspection", {tally_text(judgements)}};
  summary.lines << QString(
                       "Judged against %1 good %2 in “%3”, the reference %4. A part fails at a "
                       "score above 1, which is %5.")
                       .arg(QString::number(inspector.good_count()),
                            inspector.good_count() == 1 ? "part" : "parts",
                            QFileInfo(inspector.origin()).absoluteFilePath(), inspector.checksum(),
                            limit_text(inspector));
  summary.lines << inspector.warnings();
  summary.pictures = {score_chart(judgements)};
  if (escapes) summary.pictures.push_back(escape_plot(*escapes));
  if (rejected > kMostPartsListed)
    summary.lines << QString("The table has the worst %1.").arg(kMostPartsListed);
  if (rejected > pictured)
    summary.lines << QString("Figures follow of the worst %1.").arg(pictured);
  if (rejected > 0) summary.table = {{"", "Part", "Verdict", "Score", "Reason"}};
  for (size_t i = 0; i < std::min(rejected, kMostPartsListed); ++i) {
    const Judgement& each = judgements[i];
    summary.table.push_back({QString::number(i + 1), names.at(i), verdict_name(each.verdict),
                             score_text(each), each.reason});
  }

  PdfReport report(summary);
  runner.each(
      "Drawing the report", pictured,
      [&](size_t i) {
        constexpr int kCaseWidth = 1700;
        const Inspected again = inspector.inspect(runner, {judgements[i].image});
        if (verdict_sentence(again.judgement) != verdict_sentence(judgements[i])) {
          throw Error(QString("“%1” has changed since it was judged, so no report is written.")
                          .arg(judgements[i].image));
        }
        return again.pictures.map.empty()
                   ? QImage()
                   : verdict_figure(again, inspector.method().findings, kCaseWidth, false);
      },
      [&](size_t i, const QImage& figure) {
        report.add_remark(QString("%1. ").arg(i + 1) + names.at(i), verdict_sentence(judgements[i]),
                          figure);
      });
  report.write(path);
}

}  // namespace ads
