#include "core/figure/pdf_report.h"

#include <numeric>

#include <QFileInfo>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr int kReportDpi = 240;
constexpr QSize kA4(1984, 2806);
// The words' unit, in pixels; the smallest text is 9 pt.
constexpr double kPageUnit = 2.5;
constexpr double kPageMargin = 56;
constexpr double kTextWidth = kA4.width() / kPageUnit - 2 * kPageMargin;
constexpr double kTextHeight = kA4.height() / kPageUnit - 2 * kPageMargin;

double set_case_heading(Lettering& words, const QString& heading, const QString& note) {
  const Theme theme = theme_on(Qt::white);
  double y = 12;
  y += words.paragraph({0, y, kTextWidth}, heading, theme.ink, 14, QFont::DemiBold) + 2;
  return y + words.paragraph({0, y, kTextWidth}, note, theme.ink);
}

// Narrow columns get what they need, and the others share the rest.
std::vector<double> column_widths(const std::vector<QStringList>& table) {
  constexpr double kBetween = 16;
  const QFontMetricsF metrics(figure_font(Lettering::kSmallest, QFont::DemiBold));
  std::vector<double> widths;
  for (const QStringList& row : table) {
    widths.resize(std::max<size_t>(widths.size(), row.size()));
    for (qsizetype i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], metrics.horizontalAdvance(row[i]) + kBetween);
    }
  }
  std::vector<double> sorted = widths;
  std::ranges::sort(sorted);
  double left = kTextWidth;
  double most = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    most = std::min(sorted[i], left / double(sorted.size() - i));
    left -= most;
  }
  for (double& width : widths) width = std::min(width, most);
  return widths;
}

}  // namespace

PdfReport::PdfReport(const ReportSummary& summary, FigureOptions look)
    : look_(std::move(look)), title_(summary.title), canvas_(FigureFormat::pdf, kA4, kReportDpi) {
  look_.width = qRound(kTextWidth * kPageUnit);
  look_.dpi = kReportDpi;
  look_.wraps = false;
  // A report is sent about, and lossless pictures would make it five times as large.
  canvas_.begin(painter_, false);
  sign_page();

  const auto add = [this](const QString& text, int size, QFont::Weight weight) {
    Lettering words;
    const double height =
        words.paragraph({0, 0, kTextWidth}, text, theme_on(Qt::white).ink, size, weight);
    place_words(words, height + size / 2.0);
  };
  add(summary.title, 22, QFont::DemiBold);
  for (const QString& line : summary.lines) add(line, 13, QFont::Normal);
  for (const QImage& picture : summary.pictures) {
    if (picture.isNull()) continue;
    const QSizeF size =
        QSizeF(picture.size()).scaled(kTextWidth, kTextHeight / 2, Qt::KeepAspectRatio);
    place(size.height() + 24, [&] {
      painter_.drawImage(QRectF({(kTextWidth - size.width()) / 2, 12}, size), picture);
    });
  }
  add_table(summary.table);
}

void PdfReport::add_table(const std::vector<QStringList>& table) {
  const Theme theme = theme_on(Qt::white);
  const std::vector<double> widths = column_widths(table);
  const double width = std::reduce(widths.begin(), widths.end());
  const auto add_row = [&](const QStringList& row, bool heads, const auto& again) -> void {
    Lettering words;
    double x = 0;
    double height = Lettering::kLine;
    for (qsizetype i = 0; i < row.size(); x += widths[i++]) {
      height = std::max(
          height, words.paragraph({x, 3, widths[i] - 8}, row[i], theme.ink, Lettering::kSmallest,
                                  heads ? QFont::DemiBold : QFont::Normal));
    }
    height += 6;
    if (!heads && taken_ + height > kTextHeight) {
      taken_ = kTextHeight;
      again(table.front(), true, again);
    }
    place(height, [&] {
      words.paint(painter_);
      painter_.fillRect(QRectF(0, height - 0.6, width, 0.6), heads ? theme.muted : theme.rule);
    });
  };
  for (const QStringList& row : table) add_row(row, &row == &table.front(), add_row);
}

void PdfReport::add_case(const QString& heading, const Scene& scene, const QString& note) {
  Lettering words;
  const double top = set_case_heading(words, heading, note);
  const Figure figure({scene}, look_);
  const double height = figure.size().height() / kPageUnit;
  const double scale = std::clamp((kTextHeight - top) / height, 0.2, 1.0);
  place(top + scale * height, [&] {
    words.paint(painter_);
    painter_.translate(-figure.cells().front().area.left() * figure.pixels_per_unit() / kPageUnit,
                       top);
    painter_.scale(scale / kPageUnit, scale / kPageUnit);
    figure.paint(painter_);
  });
}

void PdfReport::add_remark(const QString& heading, const QString& note, const QImage& picture) {
  Lettering words;
  const double top = set_case_heading(words, heading, note);
  const double height = picture.isNull() ? 0 : kTextWidth * picture.height() / picture.width();
  place(top + height, [&] {
    words.paint(painter_);
    painter_.drawImage(QRectF(0, top, kTextWidth, height), picture);
  });
}

void PdfReport::place_words(const Lettering& words, double height) {
  place(height, [&] { words.paint(painter_); });
}

void PdfReport::place(double height, const std::function<void()>& paint) {
  if (taken_ > 0 && taken_ + height > kTextHeight) {
    canvas_.turn_page(kA4);
    taken_ = 0;
    ++page_;
    sign_page();
  }
  painter_.save();
  painter_.scale(kPageUnit, kPageUnit);
  painter_.translate(kPageMargin, kPageMargin + taken_);
  paint();
  painter_.restore();
  taken_ += height;
}

void PdfReport::sign_page() {
  const QFont font = figure_font(10);
  const QRectF foot(kPageMargin, kPageMargin + kTextHeight + 12, kTextWidth, Lettering::kLine);
  painter_.save();
  painter_.scale(kPageUnit, kPageUnit);
  painter_.setFont(font);
  painter_.setPen(theme_on(Qt::white).muted);
  painter_.drawText(foot, Qt::AlignLeft | Qt::TextSingleLine,
                    QFontMetricsF(font).elidedText(title_, Qt::ElideMiddle, 0.9 * kTextWidth));
  painter_.drawText(foot, Qt::AlignRight, QString::number(page_));
  painter_.restore();
}

void PdfReport::write(const QString& path) {
  check_report_path(path);
  write_file(path, canvas_.finish(painter_));
}

void check_report_path(const QString& path) {
  if (QFileInfo(path).suffix().toLower() != "pdf") {
    throw cannot_write(path, "a report’s name must end in .pdf");
  }
}

}  // namespace ads
