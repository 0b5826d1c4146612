#include "core/api/conversions.h"

namespace ads {

Comparer::Finding public_finding(const Finding& finding) {
  const cv::Rect& box = finding.box;
  const cv::Rect& was = finding.source_box;
  Comparer::Finding result{kind_name(finding.kind).toStdString(),
                           box.x,
                           box.y,
                           box.width,
                           box.height,
                           finding.area,
                           finding.strength,
                           finding.text.toStdString(),
                           {was.x, was.y, was.width, was.height}};
  for (const std::vector<Point>& polygon : finding.outline) {
    auto& corners = result.outline.emplace_back();
    for (const Point& p : polygon) corners.push_back({p.x, p.y});
  }
  if (const auto& colours = finding.colours) {
    result.colours = {colours->from.hex().toStdString(), colours->to.hex().toStdString(),
                      colours->from.name.toStdString(), colours->to.name.toStdString()};
  }
  if (const auto& part = finding.part)
    result.part = {
        part->scale, part->length, part->width, part->turn, {part->shift.x, part->shift.y}};
  return result;
}

}  // namespace ads
