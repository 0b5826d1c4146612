#include "core/figure/figure_file.h"

#include <QCoreApplication>

#include "core/base/files.h"
#include "core/figure/canvas.h"

namespace ads {
namespace {

std::vector<Figure> one_page_each(const std::vector<Scene>& rows, const FigureOptions& options) {
  std::vector<Figure> pages;
  pages.reserve(rows.size());
  for (const Scene& row : rows) pages.emplace_back(std::vector{row}, options);
  return pages;
}

QByteArray file_of(FigureFormat format, const std::vector<Figure>& pages, int dpi, double detail) {
  Canvas canvas(format, pages.front().size(), dpi);
  QStringList origins;
  for (const Figure& page : pages) origins << page.origin();
  canvas.describe(QString("Made with ads %1: ").arg(QCoreApplication::applicationVersion()) +
                  origins.join("; "));
  QPainter painter;
  canvas.begin(painter);
  for (const Figure& page : pages) {
    if (&page != &pages.front()) canvas.turn_page(page.size());
    page.paint(painter, detail);
  }
  return canvas.finish(painter);
}

}  // namespace

void check_figure_path(const QString& path) {
  figure_format(path);
}

void write_figure(const QString& path, const std::vector<Scene>& rows,
                  const FigureOptions& options) {
  const FigureFormat format = figure_format(path);
  const std::vector<Figure> pages = format == FigureFormat::pdf && options.page_per_pair
                                        ? one_page_each(rows, options)
                                        : std::vector{Figure(rows, options)};
  // Photographs too busy to fit one column's file into this give up a little resolution.
  constexpr qsizetype kMostBytesOfColumn = 1'000'000;
  constexpr double kLeastDetail = 0.5;
  const bool column = rows.size() == 1 && options.width <= figure_width("90mm");
  QByteArray bytes = file_of(format, pages, options.dpi, 1);
  for (double detail = 1; column && bytes.size() > kMostBytesOfColumn && detail > kLeastDetail;) {
    detail *= 0.95 * std::sqrt(double(kMostBytesOfColumn) / bytes.size());
    bytes = file_of(format, pages, options.dpi, detail);
  }
  write_file(path, bytes);
}

void write_figure(const QString& path, const Comparison& comparison, Convention convention,
                  int width) {
  write_figure(path, {scene_of(comparison)}, {.convention = convention, .width = width});
}

}  // namespace ads
