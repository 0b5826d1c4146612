#include "core/geometry/lattice_field.h"

#include "core/geometry/spline.h"
#include "tests/support/suite.h"

namespace ads::test {

class LatticeFieldTest : public QObject {
  Q_OBJECT

  static std::vector<Constraint> constraints_of(const cv::Rect2d& box,
                                                const std::function<Point(Point)>& shift,
                                                const cv::Matx22d& precision = cv::Matx22d::eye()) {
    std::vector<Constraint> constraints;
    for (const Point& p : lattice(box, {30, 30})) constraints.push_back({p, shift(p), precision});
    return constraints;
  }

  static std::vector<Constraint> still_nodes() {
    std::vector<Constraint> still;
    for (const Point& p : lattice({0, 0, 100, 100}, {11, 11}))
      still.push_back({p, {}, cv::Matx22d::eye()});
    return still;
  }

 private slots:
  void a_smooth_field_is_recovered_on_a_wide_lattice_and_a_tall_one() {
    const auto wave = [](Point p) { return Point(4 * std::sin(p.y / 30), 3 * std::cos(p.x / 40)); };
    for (const cv::Rect2d& box : {cv::Rect2d(-90, -40, 180, 80), cv::Rect2d(-40, -90, 80, 180)}) {
      FieldFitter fitter({box, 10});
      fitter.fit(constraints_of(box, wave), {});
      for (const Point& p : lattice(box, {7, 7}))
        ADS_NEAR(cv::norm(fitter.field()(p) - wave(p)), 0, 0.1);
    }
  }

  void constraints_across_edges_combine() {
    const cv::Rect2d box(-50, -50, 100, 100);
    const Point shift(3, -2);
    std::vector<Constraint> all;
    for (const cv::Vec2d& normal : {cv::Vec2d(0.6, 0.8), cv::Vec2d(1, 0)}) {
      // Each is wrong along its edge, where it has no say.
      const auto slid = [&](Point) { return shift + 7 * Point(-normal[1], normal[0]); };
      std::ranges::copy(constraints_of(box, slid, normal * normal.t()), std::back_inserter(all));
    }
    FieldFitter fitter({box, 10});
    fitter.fit(all, {});
    ADS_NEAR(cv::norm(fitter.field()({12, -31}) - shift), 0, 1e-4);
  }

  void a_sum_is_met_as_far_as_it_weighs() {
    const auto apart = [&](double precision) {
      FieldFitter fitter(LatticeField({0, 0, 100, 100}, 10));
      fitter.fit(still_nodes(), {.bending = 1e-6}, {},
                 {{{{80, 50}, {20, 50}}, {{1, 0}, {-1, 0}}, 3, precision}});
      return fitter.field()({80, 50}).x - fitter.field()({20, 50}).x;
    };
    ADS_NEAR(apart(1e9), 3, 1e-3);
    ADS_NEAR(apart(1), 2, 1e-3);  // Each point is held as firmly as the sum.
  }

  void sums_that_share_a_point_are_met_together() {
    FieldFitter fitter(LatticeField({0, 0, 100, 100}, 10));
    fitter.fit(constraints_of({0, 0, 100, 100}, [](Point) { return Point(); }), {}, {},
               {{{{80, 50}, {20, 50}}, {{1, 0}, {-1, 0}}, 3, 1e9}, {{{80, 50}}, {{1, 0}}, 5, 1e9}});
    ADS_NEAR(fitter.field()({80, 50}).x, 5, 1e-3);
    ADS_NEAR(fitter.field()({20, 50}).x, 2, 1e-3);
  }

  void a_sum_is_left_alone_within_its_slack_and_held_at_its_end() {
    // Another sum moves one of its points, which alone would set them 5 apart.
    const auto apart = [](double goal) {
      FieldFitter fitter(LatticeField({0, 0, 100, 100}, 10));
      fitter.fit(still_nodes(), {.bending = 1e-6}, {},
                 {{{{80, 50}, {20, 50}}, {{1, 0}, {-1, 0}}, goal, 1e9, 1},
                  {{{80, 50}}, {{1, 0}}, 5, 1e9}});
      return fitter.field()({80, 50}).x - fitter.field()({20, 50}).x;
    };
    ADS_NEAR(apart(4.5), 5, 1e-3);
    ADS_NEAR(apart(5.5), 5, 1e-3);
    ADS_NEAR(apart(2), 3, 1e-3);
    ADS_NEAR(apart(9), 8, 1e-3);
  }

  void stretching_leaves_the_gradient_at_rest_free() {
    const cv::Rect2d box(-50, -50, 100, 100);
    const cv::Matx22d gradient(0.1, 0.05, -0.02, 0.03);
    FieldFitter fitter({box, 10});
    fitter.fit(constraints_of(box, [&](Point p) { return gradient * p; }), {.stretching = 1e6},
               gradient);
    ADS_NEAR(cv::norm(fitter.field()({40, 20}) - Point(5, -0.2)), 0, 0.01);
  }

  void it_refuses_to_fold_and_keeps_the_rest() {
    const cv::Rect2d box(-150, -50, 300, 100);
    const auto crossing = [](Point p) { return Point(std::abs(p.x) < 25 ? -2 * p.x : 0, 5); };
    FieldFitter fitter({box, 10});
    const Stiffness stiffness;
    fitter.fit(constraints_of(box, crossing), stiffness);
    QVERIFY(cv::norm(fitter.field().strains(), cv::NORM_INF) <= stiffness.most_strain + 1e-9);
    ADS_NEAR(cv::norm(fitter.field()({140, 0}) - Point(0, 5)), 0, 0.5);
  }
};

ADS_SUITE(LatticeFieldTest);

}  // namespace ads::test

#include "lattice_field_test.moc"
