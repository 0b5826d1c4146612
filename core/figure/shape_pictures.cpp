#include "core/figure/shape_pictures.h"

#include <QPainter>

#include <opencv2/imgproc.hpp>

#include "core/figure/theme.h"
#include "core/image/image_file.h"

namespace ads {

QImage picture_against_mean(const MeanObject& object, const MeanObject& mean) {
  constexpr double kBackdropShown = 0.12;
  cv::Mat1f shown;
  object.mask.pixels().convertTo(shown, CV_32F, (1 - kBackdropShown) / 255, kBackdropShown);
  cv::Mat3b faded;
  cv::blendLinear(object.image.rgb, cv::Mat3b(shown.size(), cv::Vec3b::all(255)), shown,
                  cv::Mat(1 - shown), faded);

  QImage picture = to_qimage(faded);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(0.5, 0.5);
  const double width = std::max(picture.width(), picture.height()) / 120.0;
  const auto draw = [&](const Mask& mask, const QPen& pen) {
    painter.setPen(pen);
    for (const std::vector<Point>& outline : mask.outlines()) {
      QPolygonF polygon;
      for (const Point& p : outline) polygon << QPointF(p.x, p.y);
      painter.drawPolygon(polygon);
    }
  };
  const Theme theme = theme_on(Qt::white);
  draw(object.mask, QPen(theme.shape, width));
  draw(mean.mask, QPen(theme.ink, 0.7 * width, Qt::DashLine));
  return picture;
}

}  // namespace ads
