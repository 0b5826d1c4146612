#include "core/figure/figure_file.h"

#include "core/base/files.h"
#include "core/figure/canvas.h"

namespace ads {
namespace {

// Readers zoom into vector files, so their photographs are finer than the nominal resolution.
constexpr double kVectorDetail = 2;

std::vector<Figure> one_page_each(const std::vector<Scene>& rows, const FigureOptions& options) {
  std::vector<Figure> pages;
  for (size_t row = 0; row < rows.size(); ++row) {
    FigureOptions own = options;
    std::erase_if(own.annotations, [row](const Annotation& note) { return note.row != row; });
    for (Annotation& note : own.annotations) note.row = 0;
    pages.emplace_back(std::vector{rows[row]}, std::move(own));
  }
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
    page.paint(painter, format == FigureFormat::png ? 1 : kVectorDetail);
  }
  write_file(path, canvas.finish(painter));
}

void write_figure(const QString& path, const Comparison& comparison, Convention convention) {
  write_figure(path, {scene_of(comparison)}, {.convention = convention});
}

}  // namespace ads
