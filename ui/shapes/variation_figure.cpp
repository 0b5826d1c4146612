#include "ui/shapes/variation_figure.h"

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/figure/canvas.h"
#include "core/figure/figure_width.h"

namespace ads {
namespace {

constexpr double kMapHeading = 22;
constexpr double kMapBar = 24;
constexpr double kBetweenMaps = 16;
constexpr double kMapSheetWidth = 700;
constexpr double kMapSheetMargin = 8;
constexpr double kMapSheetUnit = 3;  // In pixels.

PanelContent map_on_mean(const MeanObject& mean, const cv::Mat1f& values,
                         ColourScale::Quantity quantity) {
  const cv::Mat1b object = mean.mask.at_image_size();
  // A few extreme places, as on the outline, must not take the whole scale.
  const double top =
      std::min(cv::norm(values, cv::NORM_INF, object), 4 * cv::mean(values, object)[0]);
  const ColourScale scale{quantity, QString::number(std::max(top, 1e-6), 'g', 2).toDouble()};
  cv::Mat grey;
  cv::cvtColor(mean.image.rgb, grey, cv::COLOR_RGB2GRAY);
  cv::Mat3b picture;
  cv::cvtColor(grey, picture, cv::COLOR_GRAY2RGB);
  // Only the object's fine detail shows through, so that the colours stay those of the bar.
  cv::Mat3b coarse;
  cv::blur(picture, coarse, {15, 15});
  cv::Mat(scale.colours(values) - cv::Mat(coarse - picture)).copyTo(picture, object);
  PanelContent content = plain_content(Photo(picture));
  content.lit = mean.mask;
  content.scale = scale;
  return content;
}

}  // namespace

VariationFigure::VariationFigure(const MeanObject& mean, const VariationMaps& maps)
    : maps_{{{"Shape", "RMS move, in % of the size", &Theme::shape,
              map_on_mean(mean, cv::Mat(100 * maps.shape), ColourScale::Quantity::displacement)},
             {"Appearance", "mean squared error", &Theme::appearance,
              map_on_mean(mean, maps.appearance, ColourScale::Quantity::squared_error)}}} {}

void VariationFigure::paint(QPainter& painter, const QRectF& area, const Theme& theme,
                            double pixels_per_unit) const {
  const auto fitted = [&](double width, double height) {
    return to_qt(maps_[0].content.frame)
        .size()
        .scaled(width, height - kMapHeading - kMapBar, Qt::KeepAspectRatio);
  };
  const QSizeF beside = fitted((area.width() - kBetweenMaps) / 2, area.height());
  const QSizeF over = fitted(area.width(), (area.height() - kBetweenMaps) / 2);
  const bool stacked = over.width() > beside.width();
  const QSizeF size = stacked ? over : beside;
  const QSizeF whole = size + QSizeF(0, kMapHeading + kMapBar);
  const QPointF step = stacked ? QPointF(0, whole.height() + kBetweenMaps)
                               : QPointF(whole.width() + kBetweenMaps, 0);
  QPointF corner = area.center() - (QPointF(whole.width(), whole.height()) + step) / 2;
  for (const auto& [title, unit, colour, content] : maps_) {
    const QRectF heading(corner, QSizeF(size.width(), kMapHeading));
    const QRectF cell(heading.bottomLeft(), size);
    painter.setFont(figure_font(14, QFont::DemiBold));
    painter.setPen(theme.*colour);
    painter.drawText(heading, Qt::AlignLeft | Qt::AlignVCenter, title);
    painter.setFont(figure_font(12));
    painter.setPen(theme.muted);
    painter.drawText(heading, Qt::AlignRight | Qt::AlignVCenter, unit);
    paint_panel(painter, content, {cell, {}, pixels_per_unit}, theme);
    paint_colour_bar(painter, *content.scale, {cell.bottomLeft(), QSizeF(size.width(), kMapBar)},
                     theme);
    corner += step;
  }
}

QSize VariationFigure::sheet_size() const {
  const double height = (kMapSheetWidth - kBetweenMaps) / 2 *
                        std::min(2.0, 1 / maps_[0].content.frame.size().aspectRatio());
  const QSizeF margins(2 * kMapSheetMargin, 2 * kMapSheetMargin);
  return (kMapSheetUnit * (QSizeF(kMapSheetWidth, height + kMapHeading + kMapBar) + margins))
      .toSize();
}

void VariationFigure::paint_sheet(QPainter& painter) const {
  painter.scale(kMapSheetUnit, kMapSheetUnit);
  paint(painter, QRectF({}, QSizeF(sheet_size()) / kMapSheetUnit) - (QMarginsF() + kMapSheetMargin),
        theme_on(Qt::white), kMapSheetUnit);
}

QImage VariationFigure::image() const {
  QImage sheet = blank_sheet(sheet_size(), kFigureDpi);
  QPainter painter(&sheet);
  paint_sheet(painter);
  painter.end();
  return sheet;
}

void VariationFigure::write(const QString& path) const {
  Canvas sheet(figure_format(path), sheet_size(), kFigureDpi);
  QPainter painter;
  sheet.begin(painter);
  paint_sheet(painter);
  write_file(path, sheet.finish(painter));
}

}  // namespace ads
