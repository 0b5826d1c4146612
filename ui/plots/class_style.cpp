#include "ui/plots/class_style.h"

#include <cmath>
#include <numbers>

namespace ads {
namespace {

constexpr int kMarkerShapes = 7;

// Its corners alternate between two radii.
QPainterPath star_path(int corners, double outer, double inner, double degrees) {
  QPolygonF polygon;
  for (int i = 0; i <= corners; ++i) {
    const double angle = (degrees / 180 + 2.0 * i / corners) * std::numbers::pi;
    polygon << (i % 2 == 0 ? outer : inner) * QPointF(std::sin(angle), -std::cos(angle));
  }
  QPainterPath path;
  path.addPolygon(polygon);
  return path;
}

}  // namespace

ClassStyle class_style(size_t index, const Theme& theme) {
  const bool dark = theme.paper.lightness() < 128;
  // Their yellow is lost on white, so wine takes its place there; their black is the ink.
  std::array<QRgb, 8> colours{0x0072b2,        0xe69f00, 0x009e73, 0xcc79a7,
                              theme.ink.rgb(), 0x56b4e9, 0xd55e00, dark ? 0xf0e442U : 0x882255U};
  if (dark) std::swap(colours[0], colours[5]);  // The lighter blue comes first.
  return {colours.at(index % colours.size()), static_cast<int>(index % kMarkerShapes),
          index / colours.size() % 2 == 1};
}

QPainterPath marker_path(int shape, double size) {
  const double r = size / 2;
  QPainterPath path;
  switch (shape) {
    case 0:
      path.addEllipse(QPointF(), r, r);
      return path;
    case 1:
      return star_path(3, 1.4 * r, 1.4 * r, 0);
    case 2:
      return star_path(4, 1.2 * r, 1.2 * r, 45);
    case 3:
      return star_path(8, 1.55 * r, 0.55 * r, 45);
    case 4:
      return star_path(4, 1.3 * r, 1.3 * r, 0);
    case 5:
      return star_path(3, 1.4 * r, 1.4 * r, 180);
    default:
      return star_path(10, 1.5 * r, 0.65 * r, 0);
  }
}

}  // namespace ads
