#pragma once

#include "core/figure/canvas.h"
#include "core/figure/figure.h"

namespace ads {

// What a report opens with; the pictures come before the table. All of it is plain text.
struct ReportSummary {
  QString title;
  QStringList lines = {};               // Paragraphs.
  std::vector<QStringList> table = {};  // Its first row is the headings.
  std::vector<QImage> pictures = {};    // Each is fitted to the page's width, and half its height.
};

// A PDF of A4 pages: a summary, and then cases, the worst first. A case is painted as it is added,
// so that only one pair's images need be in memory. It needs a QGuiApplication.
class PdfReport {
 public:
  // `look` gives each case's columns, overlays and convention.
  explicit PdfReport(const ReportSummary& summary, FigureOptions look = {});

  // The scene has a comparison. `note` goes under the heading.
  void add_case(const QString& heading, const Scene& scene, const QString& note = {});
  // A case with no pair to show, such as one that could not be read. A picture takes the width.
  void add_remark(const QString& heading, const QString& note, const QImage& picture = {});

  // Ends the report. Atomic; throws an Error that names the file and the cause.
  void write(const QString& path);

 private:
  // Paints a block that is set from y = 0, on a new page if this one lacks the room.
  void place(double height, const std::function<void()>& paint);
  void place_words(const Lettering& words, double height);
  void add_table(const std::vector<QStringList>& table);
  void sign_page();

  FigureOptions look_;
  QString title_;
  Canvas canvas_;
  QPainter painter_;
  double taken_ = 0;
  int page_ = 1;
};

// Throws an Error unless the path ends in .pdf.
void check_report_path(const QString& path);

}  // namespace ads
