#include "core/geometry/lattice_field.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/band_system.h"

namespace ads {

LatticeField::LatticeField(const cv::Rect2d& box, double spacing)
    : spacing_(spacing),
      first_(cvFloor(box.x / spacing), cvFloor(box.y / spacing)),
      shifts_(std::max(2, cvCeil(box.br().y / spacing) - first_.y + 1),
              std::max(2, cvCeil(box.br().x / spacing) - first_.x + 1), cv::Vec2d()) {}

LatticeField LatticeField::with_shifts(cv::Mat2d shifts) const {
  CV_Assert(shifts.size() == shifts_.size());
  LatticeField field = *this;
  field.shifts_ = std::move(shifts);
  return field;
}

LatticeField::Cell LatticeField::cell_at(Point p) const {
  const Point q(std::clamp(p.x / spacing_ - first_.x, 0.0, shifts_.cols - 1.0),
                std::clamp(p.y / spacing_ - first_.y, 0.0, shifts_.rows - 1.0));
  const cv::Point corner(std::min(static_cast<int>(q.x), shifts_.cols - 2),
                         std::min(static_cast<int>(q.y), shifts_.rows - 2));
  return {corner, q - Point(corner)};
}

std::array<BandSystem::Term, 4> LatticeField::Cell::shares() const {
  const auto& [x, y] = within;
  return {{{corner, (1 - x) * (1 - y)},
           {corner + kAcross, x * (1 - y)},
           {corner + kDown, (1 - x) * y},
           {corner + kAcross + kDown, x * y}}};
}

Point LatticeField::operator()(Point p) const {
  const auto [corner, t] = cell_at(p);
  const cv::Vec2d* upper = &shifts_(corner);
  const cv::Vec2d* lower = upper + shifts_.cols;
  return (upper[0] * (1 - t.x) + upper[1] * t.x) * (1 - t.y) +
         (lower[0] * (1 - t.x) + lower[1] * t.x) * t.y;
}

}  // namespace ads
