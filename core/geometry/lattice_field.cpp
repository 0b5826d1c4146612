#include "core/geometry/lattice_field.h"

#include <algorithm>
#include <array>
#include <cmath>

// LAPACK's solver for symmetric positive definite band matrices.
extern "C" void dpbsv_(const char* triangle, const int* size, const int* bands, const int* columns,
                       double* matrix, const int* matrix_stride, double* right,
                       const int* right_stride, int* failure, size_t triangle_length);

namespace ads {
namespace {

struct Term {
  cv::Point node;
  double factor;
};

// The normal equations of a lattice. The unknowns are each node's x and y in turn, along the
// lattice's shorter side first, which keeps the band narrow.
class BandSystem {
 public:
  explicit BandSystem(cv::Size nodes)
      : stride_(nodes.width <= nodes.height ? cv::Point(2, 2 * nodes.width)
                                            : cv::Point(2 * nodes.height, 2)),
        bands_(2 * std::max(stride_.x, stride_.y) + 1),
        lower_(2 * nodes.area(), bands_ + 1, 0.0),
        right_(2 * nodes.area(), 1, 0.0) {}

  // Adds the cost of Σ factor·shift(node) missing `goal`.
  void add(std::initializer_list<Term> terms, const cv::Matx22d& precision, Point goal = {}) {
    const Point pull = precision * goal;
    for (const Term& a : terms) {
      const int row = a.node.dot(stride_);
      right_(row) += a.factor * pull.x;
      right_(row + 1) += a.factor * pull.y;
      for (const Term& b : terms) {
        const int column = b.node.dot(stride_);
        if (column > row) continue;
        const cv::Matx22d block = a.factor * b.factor * precision;
        lower_(column, row - column) += block(0, 0);
        lower_(column, row - column + 1) += block(1, 0);
        lower_(column + 1, row - column) += block(1, 1);
        if (column < row) lower_(column + 1, row - column - 1) += block(0, 1);
      }
    }
  }

  // Adds the cost of the divergence at a cell's centre, times its side, missing `goal`.
  void add_divergence(cv::Point corner, double precision, double goal) {
    std::array<std::pair<int, double>, 8> terms;
    for (int i = 0; i < 8; ++i) {
      const cv::Point step(i / 2 % 2, i / 4);
      terms[i] = {(corner + step).dot(stride_) + i % 2, (i % 2 == 0 ? step.x : step.y) - 0.5};
    }
    for (const auto& [row, a] : terms) {
      right_(row) += a * precision * goal;
      for (const auto& [column, b] : terms) {
        if (column <= row) lower_(column, row - column) += a * b * precision;
      }
    }
  }

  // Leaves `shifts` as they are if the system is singular.
  void solve_into(cv::Mat2d& shifts) {
    const int columns = 1;
    int failure = 0;
    dpbsv_("L", &lower_.rows, &bands_, &columns, lower_[0], &lower_.cols, right_[0], &right_.rows,
           &failure, 1);
    if (failure != 0 || !cv::checkRange(right_)) return;
    shifts = cv::Mat2d(shifts.size());
    for (int y = 0; y < shifts.rows; ++y) {
      for (int x = 0; x < shifts.cols; ++x) {
        const int row = cv::Point(x, y).dot(stride_);
        shifts(y, x) = {right_(row), right_(row + 1)};
      }
    }
  }

 private:
  cv::Point stride_;
  int bands_;
  cv::Mat1d lower_;  // Row j holds column j of the matrix, from its diagonal down.
  cv::Mat1d right_;
};

const cv::Point kAcross(1, 0);
const cv::Point kDown(0, 1);

}  // namespace

LatticeField::LatticeField(const cv::Rect2d& box, double spacing)
    : spacing_(spacing),
      first_(cvFloor(box.x / spacing), cvFloor(box.y / spacing)),
      shifts_(std::max(2, cvCeil(box.br().y / spacing) - first_.y + 1),
              std::max(2, cvCeil(box.br().x / spacing) - first_.x + 1), cv::Vec2d()) {}

LatticeField::Cell LatticeField::cell_at(Point p) const {
  const Point q(std::clamp(p.x / spacing_ - first_.x, 0.0, shifts_.cols - 1.0),
                std::clamp(p.y / spacing_ - first_.y, 0.0, shifts_.rows - 1.0));
  const cv::Point corner(std::min(static_cast<int>(q.x), shifts_.cols - 2),
                         std::min(static_cast<int>(q.y), shifts_.rows - 2));
  return {corner, q - Point(corner)};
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
                      const cv::Matx22d& at_rest) {
  constexpr int kMostAttempts = 6;
  // A cell hardens against the plate's own stiffness at the scale of a cell.
  const double unit = stiffness.bending / (field_.spacing_ * field_.spacing_);
  double worst = 0;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    solve(constraints, stiffness, at_rest);
    const cv::Mat1d strains = field_.strains();
    const cv::Mat1d excess(cv::max(strains - stiffness.easy_strain, 0));
    hardness_ += stiffness.hardening * excess.mul(excess).mul(hardness_ + unit);
    cv::minMaxLoc(strains, nullptr, &worst);
    if (worst <= stiffness.most_strain) return;
  }
  field_.shifts_ *= stiffness.most_strain / worst;
}

void FieldFitter::solve(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
                        const cv::Matx22d& at_rest) {
  // Holds the field at zero in directions that nothing else decides.
  constexpr double kAnchoring = 1e-9;
  const cv::Size nodes = field_.shifts_.size();
  const cv::Matx22d one = cv::Matx22d::eye();
  const cv::Matx22d plate = one * (stiffness.bending / (field_.spacing_ * field_.spacing_));
  const cv::Matx22d per_cell = at_rest * field_.spacing_;
  BandSystem system(nodes);
  for (int y = 0; y < nodes.height; ++y) {
    for (int x = 0; x < nodes.width; ++x) {
      const cv::Point n(x, y);
      system.add({{n, 1}}, kAnchoring * one);
      if (x + 2 < nodes.width) system.add({{n, 1}, {n + kAcross, -2}, {n + 2 * kAcross, 1}}, plate);
      if (y + 2 < nodes.height) system.add({{n, 1}, {n + kDown, -2}, {n + 2 * kDown, 1}}, plate);
      if (x + 1 == nodes.width || y + 1 == nodes.height) continue;
      const cv::Point far = n + kAcross + kDown;
      system.add({{n, 1}, {n + kAcross, -1}, {n + kDown, -1}, {far, 1}}, 2 * plate);
      const double firmness = stiffness.stretching + hardness_(n);
      const cv::Matx22d membrane = one * (firmness / 2);
      // A hardened cell is held flat, whatever is at rest.
      const cv::Matx22d rest = per_cell * (firmness > 0 ? stiffness.stretching / firmness : 0);
      for (const cv::Point& corner : {n + kAcross, n + kDown}) {
        system.add({{n, 1}, {corner, -1}}, membrane, rest * Point(n - corner));
        system.add({{far, 1}, {corner, -1}}, membrane, rest * Point(far - corner));
      }
      system.add_divergence(n, stiffness.swelling / 2, cv::trace(per_cell));
    }
  }
  for (const Constraint& constraint : constraints) {
    const auto [n, t] = field_.cell_at(constraint.at);
    system.add({{n, (1 - t.x) * (1 - t.y)},
                {n + kAcross, t.x * (1 - t.y)},
                {n + kDown, (1 - t.x) * t.y},
                {n + kAcross + kDown, t.x * t.y}},
               constraint.precision, constraint.shift);
  }
  system.solve_into(field_.shifts_);
}

}  // namespace ads
