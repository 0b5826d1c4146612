#include "core/geometry/lattice_field.h"

#include <algorithm>
#include <array>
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

cv::Mat1d LatticeField::strains() const {
  cv::Mat1d result(shifts_.rows - 1, shifts_.cols - 1, 0.0);
  for (int y = 0; y < result.rows; ++y) {
    for (int x = 0; x < result.cols; ++x) {
      // The largest singular value of the gradient, at each corner.
      for (const int corner : {0, 1, 2, 3}) {
        const cv::Vec2d a = shifts_(y + corner / 2, x + 1) - shifts_(y + corner / 2, x);
        const cv::Vec2d b = shifts_(y + 1, x + corner % 2) - shifts_(y, x + corner % 2);
        const double largest =
            cv::norm(Point(a[0] + b[1], a[1] - b[0])) + cv::norm(Point(a[0] - b[1], a[1] + b[0]));
        result(y, x) = std::max(result(y, x), largest / (2 * spacing_));
      }
    }
  }
  return result;
}

FieldFitter::FieldFitter(LatticeField start)
    : field_(std::move(start)), hardness_(field_.shifts_.size() - cv::Size(1, 1), 0.0) {}

void FieldFitter::fit(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
                      const cv::Matx22d& at_rest, const std::vector<SumConstraint>& sums) {
  constexpr int kMostAttempts = 6;
  // A cell hardens against the plate's own stiffness at the scale of a cell.
  const double unit = stiffness.bending / (field_.spacing_ * field_.spacing_);
  double worst = 0;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    solve(constraints, stiffness, at_rest, sums);
    const cv::Mat1d strains = field_.strains();
    const cv::Mat1d excess(cv::max(strains - stiffness.easy_strain, 0));
    hardness_ += stiffness.hardening * excess.mul(excess).mul(hardness_ + unit);
    cv::minMaxLoc(strains, nullptr, &worst);
    if (worst <= stiffness.most_strain) return;
  }
  field_.shifts_ *= stiffness.most_strain / worst;
}

void FieldFitter::solve(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
                        const cv::Matx22d& at_rest, const std::vector<SumConstraint>& sums) {
  // Holds the field at zero in directions that nothing else decides.
  constexpr double kAnchoring = 1e-9;
  const cv::Size nodes = field_.shifts_.size();
  const cv::Matx22d one = cv::Matx22d::eye();
  const cv::Matx22d per_cell = at_rest * field_.spacing_;
  BandSystem system(nodes, static_cast<int>(sums.size()));
  system.add_plate(stiffness.bending / (field_.spacing_ * field_.spacing_));
  for (int y = 0; y < nodes.height; ++y) {
    for (int x = 0; x < nodes.width; ++x) {
      const cv::Point n(x, y);
      system.add({{n, 1}}, kAnchoring * one);
      if (x + 1 == nodes.width || y + 1 == nodes.height) continue;
      const cv::Point far = n + kAcross + kDown;
      const double firmness = stiffness.stretching + hardness_(n);
      const cv::Matx22d membrane = one * (firmness / 2);
      // A hardened cell is held flat, whatever is at rest.
      const cv::Matx22d rest = per_cell * (firmness > 0 ? stiffness.stretching / firmness : 0);
      for (const cv::Point& corner : {n + kAcross, n + kDown}) {
        system.add({{n, 1}, {corner, -1}}, membrane, rest * Point(n - corner));
        system.add({{far, 1}, {corner, -1}}, membrane, rest * Point(far - corner));
      }
    }
  }
  for (const auto& [at, shift, precision] : constraints)
    system.add(field_.cell_at(at).shares(), precision, shift);
  for (int k = 0; k < std::ssize(sums); ++k) {
    for (size_t i = 0; i < sums[k].at.size(); ++i) {
      for (const auto& [node, share] : field_.cell_at(sums[k].at[i]).shares())
        system.add_to_sum(k, node, share * sums[k].factors[i]);
    }
  }
  system.solve_into(field_.shifts_, sums);
}

}  // namespace ads
