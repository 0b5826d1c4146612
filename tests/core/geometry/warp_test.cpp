#include "core/geometry/warp.h"

#include "core/geometry/affine_fit.h"
#include "tests/support/suite.h"

namespace ads::test {

class WarpTest : public QObject {
  Q_OBJECT

  static Affine any_affine(cv::RNG& random) {
    return translation({random.uniform(-50.0, 50.0), random.uniform(-50.0, 50.0)}) *
           rotation(random.uniform(-180.0, 180.0)) *
           scaling(random.uniform(0.6, 1.5), random.uniform(0.6, 1.5));
  }

  static Warp any_warp(cv::RNG& random) {
    const SplineBasis basis(lattice({0, 0, 300, 200}, {4, 4}));
    std::vector<Point> moved = basis.knots();
    for (Point& p : moved) p += Point{random.gaussian(5), random.gaussian(5)};
    return {any_affine(random), Spline(basis, moved)};
  }

  static std::vector<Match> matches_of(const Warp& warp) {
    std::vector<Match> matches;
    for (const Point& p : lattice({0, 0, 300, 200}, {15, 10})) matches.push_back({p, warp(p)});
    return matches;
  }

 private slots:
  void a_share_of_a_spline_moves_every_point_that_share_of_the_way() {
    const std::vector<Point> knots = lattice({10, 20, 100, 60}, {3, 3});
    std::vector<Point> moved = knots;
    moved[4] += Point(9, -5);
    moved[0] += Point(-4, 7);
    const Spline whole(SplineBasis(knots), moved);
    const Spline part = whole.partly(0.25);
    ADS_NEAR(cv::norm(part.moved()[4] - knots[4] - Point(2.25, -1.25)), 0, 1e-9);
    for (const Point& p : lattice({-50, -50, 250, 200}, {5, 5}))
      ADS_NEAR(cv::norm(4 * (part(p) - p) - (whole(p) - p)), 0, 1e-8);
  }

  void a_positive_angle_turns_clockwise_on_screen() {
    ADS_NEAR(cv::norm(rotation(90)({1, 0}) - Point(0, 1)), 0, 1e-12);
  }

  void stretching_joins_corner_pixels() {
    QCOMPARE(stretching({101, 51}, {11, 21})({10, 20}), Point(100, 50));
    QCOMPARE(stretching({101, 51}, {11, 21})({0, 0}), Point(0, 0));
  }

  void random_warps_obey_their_laws() {
    cv::RNG random(1);
    for (int i = 0; i < 100; ++i) {
      const Warp warp = any_warp(random);
      const Affine other = any_affine(random);
      const Point p{random.uniform(0.0, 300.0), random.uniform(0.0, 200.0)};
      ADS_NEAR(cv::norm((other * warp.affine)(p)-other(warp.affine(p))), 0, 1e-9);
      ADS_NEAR(cv::norm(other.inverse()(other(p)) - p), 0, 1e-9);
      ADS_NEAR(cv::norm(warp.spline(warp.spline.knots()[5]) - warp.spline.moved()[5]), 0, 1e-7);
      ADS_NEAR(cv::norm(warp.with_affine(other)(p) - warp(p)), 0, 1e-7);
      ADS_NEAR(cv::norm(warp.point_in_target(warp(p)).value() - p), 0, 1e-3);
      const Point step(1e-4, -2e-4);
      ADS_NEAR(cv::norm(warp(p + step) - warp(p) - warp.jacobian(p) * step), 0, 1e-8);
    }
  }

  void sampled_points_follow_the_warp() {
    cv::RNG random(2);
    const Warp warp = any_warp(random);
    const cv::Mat2f points = source_points(warp, {}, {301, 203});
    for (const cv::Point p : {cv::Point(0, 0), cv::Point(151, 77), cv::Point(300, 202)}) {
      ADS_NEAR(cv::norm(Point(cv::Point2f(points(p))) - warp(p)), 0, 0.1);
    }
  }

  void the_robust_affine_ignores_outliers() {
    cv::RNG random(3);
    for (const bool mirrored : {false, true}) {
      const Affine truth = any_affine(random) * scaling(mirrored ? -1 : 1, 1);
      std::vector<Match> matches = matches_of({truth});
      for (size_t i = 0; i < matches.size(); i += 2) {
        matches[i].in_source = {random.uniform(-300.0, 300.0), random.uniform(-300.0, 300.0)};
      }
      const auto fit = fit_affine_robustly(matches, {.tolerance = 8, .mirrored = mirrored});
      ADS_NEAR(cv::norm(fit.value().source_from_target.linear - truth.linear), 0, 0.03);
      ADS_NEAR(fit->support, 0.5, 0.05);
    }
  }

  void points_on_a_line_give_no_affine() {
    QVERIFY(!fit_affine({{{0, 0}, {0, 0}}, {{1, 1}, {2, 2}}, {{2, 2}, {4, 4}}}));
  }
};

ADS_SUITE(WarpTest);

}  // namespace ads::test

#include "warp_test.moc"
