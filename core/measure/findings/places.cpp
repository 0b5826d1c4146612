#include "core/measure/findings/places.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

// Never empty, even for a part that one image does not show.
cv::Rect pixels_around(const std::vector<cv::Point2f>& points, cv::Size image) {
  const auto [left, right] = std::ranges::minmax(points, {}, &cv::Point2f::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &cv::Point2f::y);
  const cv::Point first(std::clamp(cvFloor(left.x + 0.501), 0, image.width - 1),
                        std::clamp(cvFloor(top.y + 0.501), 0, image.height - 1));
  return {first, cv::Point(std::clamp(cvCeil(right.x + 0.499), first.x + 1, image.width),
                           std::clamp(cvCeil(bottom.y + 0.499), first.y + 1, image.height))};
}

}  // namespace

GridPlacement placement_of(const JoinedPair& pair, const Affine& target_from_grid) {
  return {{[=, warp = pair.source_from_target](Point p) { return warp(target_from_grid(p)); },
           target_from_grid},
          by_side([&](Side side) { return pair.images[side].size(); })};
}

Finding finding_at(const cv::Mat1b& region, const GridPlacement& placement, cv::Point corner) {
  // Traced at twice the size, so that a line of single pixels has an inside.
  const cv::Rect box = cv::boundingRect(region);
  cv::Mat1b doubled;
  cv::resize(region(box), doubled, box.size() * 2, 0, 0, cv::INTER_NEAREST);
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(doubled, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);

  constexpr double kStraightness = 1.7;  // Enough to cut the steps of a slanting edge.
  const Point origin = box.tl() + corner;
  Finding finding;
  BySide<std::vector<cv::Point2f>> reached;
  const cv::Rect2d within = bounds_of(placement.images.target);
  for (const std::vector<cv::Point>& contour : contours) {
    std::vector<cv::Point> corners;
    cv::approxPolyDP(contour, corners, kStraightness, true);
    std::vector<Point>& polygon = finding.outline.emplace_back();
    for (const cv::Point& p : corners.size() < 3 ? contour : corners) {
      const Point at = placement.image_from_grid.target((Point(p) - Point(0.5, 0.5)) / 2 + origin);
      polygon.emplace_back(std::clamp(at.x, within.x, within.br().x),
                           std::clamp(at.y, within.y, within.br().y));
    }
    for (const cv::Point& p : contour) {
      const cv::Point pixel_corner((p.x + 1) / 2, (p.y + 1) / 2);
      for (const Side side : kSides)
        reached[side].emplace_back(
            placement.image_from_grid[side](Point(pixel_corner) - Point(0.5, 0.5) + origin));
    }
  }
  finding.box = pixels_around(reached.target, placement.images.target);
  finding.source_box = pixels_around(reached.source, placement.images.source);
  return finding;
}

void set_statement(Finding& finding, const QString& subject, const QString& predicate) {
  finding.subject = subject;
  finding.predicate = predicate;
  finding.text = subject.left(1).toUpper() + subject.mid(1) + ' ' + predicate;
}

QString place_words(Point at, const cv::Rect& object) {
  const auto third = [](double value, int start, int length) {
    return std::clamp(cvFloor(3 * (value - start) / length), 0, 2);
  };
  return std::array{"at the upper left", "at the top",    "at the upper right",
                    "on the left",       "in the middle", "on the right",
                    "at the lower left", "at the bottom", "at the lower right"}
      .at(3 * third(at.y, object.y, object.height) + third(at.x, object.x, object.width));
}

QString side_words(Point direction) {
  constexpr double kSlant = 0.55;
  const double across = std::abs(direction.x);
  const double down = std::abs(direction.y);
  QString side = direction.x < 0 ? "left" : "right";
  if (across < kSlant * down) return direction.y < 0 ? "top" : "bottom";
  if (down < kSlant * across) return side;
  return (direction.y < 0 ? "upper " : "lower ") + side;
}

QString end_words(Point direction, const cv::Rect& object) {
  const QString side = side_words(direction);
  if (side == "top" || side == "bottom") return "the " + side;
  if (side.contains(' ')) return "the " + side + " part";
  return "the " + side + (object.width > object.height ? " end" : " side");
}

}  // namespace ads
