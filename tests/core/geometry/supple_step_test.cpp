#include "core/geometry/supple_step.h"

#include "core/geometry/spline.h"
#include "tests/support/suite.h"

namespace ads::test {

class SuppleStepTest : public QObject {
  Q_OBJECT

  const cv::Rect2d box_{-80, -60, 160, 120};

  LatticeField fitted(const std::function<Point(Point)>& map) const {
    std::vector<Constraint> constraints;
    for (const Point& p : lattice(box_, {30, 30}))
      constraints.push_back({p, map(p) - p, cv::Matx22d::eye() * (1.0 / 900)});
    LatticeField field(box_, 10);
    for (int round = 0; round < 20; ++round) field = supple_step(field, constraints, {});
    return field;
  }

 private slots:
  void a_stretch_beyond_any_strain_limit_is_followed() {
    const auto stretched = [](Point p) { return Point(3 * p.x + p.y, 0.3 * p.y); };
    const LatticeField field = fitted(stretched);
    for (const Point& p : lattice(box_, {7, 7}))
      ADS_NEAR(cv::norm(p + field(p) - stretched(p)), 0, 0.1);
  }

  void a_fold_is_approached_and_never_made() {
    const auto creased = [](Point p) { return Point(p.x - 30 * std::tanh(p.x / 12), p.y); };
    const LatticeField field = fitted(creased);
    const auto map = [&](Point p) { return p + field(p); };
    for (const Point& p : lattice({-78, -58, 155, 115}, {32, 24}))
      QVERIFY((map(p + Point(0.01, 0)) - map(p)).cross(map(p + Point(0, 0.01)) - map(p)) > 0);
    ADS_NEAR(cv::norm(map({70, 0}) - creased({70, 0})), 0, 1);
  }
};

ADS_SUITE(SuppleStepTest);

}  // namespace ads::test

#include "supple_step_test.moc"
