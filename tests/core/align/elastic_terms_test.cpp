#include "core/align/fit/elastic_terms.h"

#include "core/geometry/spline.h"
#include "tests/support/suite.h"

namespace ads::test {

class ElasticTermsTest : public QObject {
  Q_OBJECT

  using Shift = std::function<Point(Point)>;
  const cv::Rect2d box_{-150, -50, 300, 100};

  static std::vector<Constraint> constraints_of(const cv::Rect2d& box, const Shift& shift,
                                                const cv::Matx22d& precision = cv::Matx22d::eye()) {
    std::vector<Constraint> constraints;
    for (const Point& p : lattice(box, {30, 30})) constraints.push_back({p, shift(p), precision});
    return constraints;
  }

  static LatticeField solved(const cv::Rect2d& box, const std::vector<Constraint>& constraints) {
    const LatticeField field(box, 10);
    BandSystem system(field.shifts().size());
    system.add(field, constraints, 1);
    bending_term(field, 1, &system);
    return field.with_shifts(system.solved().value());
  }

  LatticeField field_of(const Shift& shift) const {
    const LatticeField field(box_, 10);
    cv::Mat2d shifts(field.shifts().size());
    shifts.forEach(
        [&](cv::Vec2d& value, const int* at) { value = shift(field.node({at[1], at[0]})); });
    return field.with_shifts(shifts);
  }

 private slots:
  void a_smooth_field_is_recovered_on_a_wide_lattice_and_a_tall_one() {
    const auto wave = [](Point p) { return Point(4 * std::sin(p.y / 30), 3 * std::cos(p.x / 40)); };
    for (const cv::Rect2d& box : {cv::Rect2d(-90, -40, 180, 80), cv::Rect2d(-40, -90, 80, 180)}) {
      const LatticeField field = solved(box, constraints_of(box, wave));
      for (const Point& p : lattice(box, {7, 7})) ADS_NEAR(cv::norm(field(p) - wave(p)), 0, 0.1);
    }
  }

  void constraints_across_edges_combine() {
    const Point shift(3, -2);
    std::vector<Constraint> all;
    for (const cv::Vec2d& normal : {cv::Vec2d(0.6, 0.8), cv::Vec2d(1, 0)}) {
      // Each is wrong along its edge, where it has no say.
      const auto slid = [&](Point) { return shift + 7 * Point(-normal[1], normal[0]); };
      std::ranges::copy(constraints_of(box_, slid, normal * normal.t()), std::back_inserter(all));
    }
    ADS_NEAR(cv::norm(solved(box_, all)({12, -31}) - shift), 0, 1e-4);
  }

  void bending_is_the_integral_of_the_squared_curvature() {
    ADS_NEAR(
        bending_term(field_of([](Point p) { return Point(0.2 * p.y + 3, 0.1 * p.x); }), 1, nullptr),
        0, 1e-12);
    const double arch =
        bending_term(field_of([](Point p) { return Point(0, p.x * p.x / 2000); }), 1, nullptr);
    ADS_NEAR(arch / (1e-6 * box_.area()), 1, 0.15);
  }

  void squeezing_costs_the_same_in_either_image_and_a_step_undoes_it() {
    const auto squeeze = [&](double by) {
      return field_of([=](Point p) { return Point(by * p.x, 0); });
    };
    const LatticeField field = squeeze(0.9);
    BandSystem system(field.shifts().size());
    const double cost = area_term(field, 1, &system);
    ADS_NEAR(area_term(squeeze(-0.9), 1, nullptr) / cost, 1, 1e-9);
    QVERIFY(cost > 1000 * area_term(squeeze(0.2), 1, nullptr));
    system.damp(field.shifts(), 1e-6);
    QVERIFY(area_term(field.with_shifts(system.solved().value()), 1, nullptr) < cost / 2);
  }

  void a_step_stops_short_of_a_fold_and_keeps_the_rest() {
    const LatticeField goal =
        field_of([](Point p) { return Point(std::abs(p.x) < 25 ? -2 * p.x : 0, 1); });
    QVERIFY(!std::isfinite(area_term(goal, 1, nullptr)));
    const LatticeField reached = moved_without_folds({box_, 10}, goal.shifts());
    QVERIFY(std::isfinite(area_term(reached, 1, nullptr)));
    ADS_NEAR(cv::norm(reached({140, 0}) - Point(0, 1)), 0, 1e-9);
  }
};

ADS_SUITE(ElasticTermsTest);

}  // namespace ads::test

#include "elastic_terms_test.moc"
