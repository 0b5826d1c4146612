#include "core/figure/figure_file.h"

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
  Canvas canvas(format, pages.front().size(), options.dpi);
  QPainter painter;
  canvas.begin(painter);
  for (const Figure& page : pages) {
    if (&page != &pages.front()) canvas.turn_page(page.size());
    page.paint(painter);
  }
  write_file(path, canvas.finish(painter));
}

void write_figure(const QString& path, const Comparison& comparison, Convention convention) {
  write_figure(path, {scene_of(comparison)}, {.convention = convention});
}

}  // namespace ads
