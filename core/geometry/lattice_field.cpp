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

using Term = std::pair<cv::Point, double>;  // A node and its factor.

// The normal equations of a lattice. The unknowns are each node's x and y in turn, along the
// lattice's shorter side first, which keeps the band narrow.
class BandSystem {
 public:
  explicit BandSystem(cv::Size nodes)
      : stride_(nodes.width <= nodes.height ? cv::Point(2, 2 * nodes.width)
                                            : cv::Point(2 * nodes.height, 2)),
        bands_(2 * std::max(stride_.x, stride_.y) + 1),
        lower_(2 * nodes.area(), bands_ + 1, 0.0),
        right_(2 * nodes.area(), 1, 0.0),
        summed_(2 * nodes.area(), 1, 0.0) {}

  // Adds the cost of Σ factor·shift(node) missing `goal`.
  template <typename Terms = std::initializer_list<Term>>
  void add(const Terms& terms, const cv::Matx22d& precision, Point goal = {}) {
    const Point pull = precision * goal;
    for (const auto& [node, factor] : terms) {
      const int row = node.dot(stride_);
      right_(row) += factor * pull.x;
      right_(row + 1) += factor * pull.y;
      for (const auto& [partner, partners_factor] : terms) {
        const int column = partner.dot(stride_);
        if (column > row) continue;
        const cv::Matx22d block = factor * partners_factor * precision;
        lower_(column, row - column) += block(0, 0);
        lower_(column, row - column + 1) += block(1, 0);
        lower_(column + 1, row - column) += block(1, 1);
        if (column < row) lower_(column + 1, row - column - 1) += block(0, 1);
      }
    }
  }

  void add_to_sum(cv::Point node, Point factor) {
    summed_(node.dot(stride_)) += factor.x;
    summed_(node.dot(stride_) + 1) += factor.y;
  }

  // Leaves `shifts` as they are if the system is singular.
  void solve_into(cv::Mat2d& shifts, const std::optional<SumConstraint>& sum) {
    cv::Mat1d solved;
    cv::vconcat(right_.t(), summed_.t(), solved);
    const int columns = sum ? 2 : 1;
    int failure = 0;
    dpbsv_("L", &lower_.rows, &bands_, &columns, lower_[0], &lower_.cols, solved[0], &solved.cols,
           &failure, 1);
    if (failure != 0 || !cv::checkRange(solved)) return;
    if (sum) {
      // The sum would fill the band, so it enters by the Sherman–Morrison formula.
      const cv::Mat1d sums(solved * summed_);
      solved.row(0) += solved.row(1) * ((sum->goal - sums(0)) / (sums(1) + 1 / sum->precision));
    }
    shifts = cv::Mat2d(shifts.size());
    for (int y = 0; y < shifts.rows; ++y) {
      for (int x = 0; x < shifts.cols; ++x) {
        const int row = cv::Point(x, y).dot(stride_);
        shifts(y, x) = {solved(0, row), solved(0, row + 1)};
      }
    }
  }

 private:
  cv::Point stride_;
  int bands_;
  cv::Mat1d lower_;  // Row j holds column j of the matrix, from its diagonal down.
  cv::Mat1d right_;
  cv::Mat1d summed_;  // Each unknown's factor in the SumConstraint.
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

std::array<Term, 4> LatticeField::Cell::shares() const {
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
                      const cv::Matx22d& at_rest, const std::optional<SumConstraint>& sum) {
  constexpr int kMostAttempts = 6;
  // A cell hardens against the plate's own stiffness at the scale of a cell.
  const double unit = stiffness.bending / (field_.spacing_ * field_.spacing_);
  double worst = 0;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    solve(constraints, stiffness, at_rest, sum);
    const cv::Mat1d strains = field_.strains();
    const cv::Mat1d excess(cv::max(strains - stiffness.easy_strain, 0));
    hardness_ += stiffness.hardening * excess.mul(excess).mul(hardness_ + unit);
    cv::minMaxLoc(strains, nullptr, &worst);
    if (worst <= stiffness.most_strain) return;
  }
  field_.shifts_ *= stiffness.most_strain / worst;
}

void FieldFitter::solve(const std::vector<Constraint>& constraints, const Stiffness& stiffness,
                        const cv::Matx22d& at_rest, const std::optional<SumConstraint>& sum) {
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
    }
  }
  for (const auto& [at, shift, precision] : constraints)
    system.add(field_.cell_at(at).shares(), precision, shift);
  for (size_t i = 0; sum && i < sum->at.size(); ++i) {
    for (const auto& [node, share] : field_.cell_at(sum->at[i]).shares())
      system.add_to_sum(node, share * sum->factors[i]);
  }
  system.solve_into(field_.shifts_, sum);
}

}  // namespace ads
