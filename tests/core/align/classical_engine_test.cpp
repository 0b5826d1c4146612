#include "core/align/classical/classical_engine.h"

#include "core/base/cancel.h"
#include "core/image/resample.h"
#include "core/measure/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class ClassicalEngineTest : public QObject {
  Q_OBJECT

  const std::unique_ptr<Engine> engine_ = make_classical_engine();
  const cv::Mat3b picture_ = textured_picture({360, 240}, 1);

 private slots:
  void a_picture_equals_itself() {
    const Comparison result = compare(*engine_, inputs_of(picture_, picture_.clone()));
    const Measures& measures = result.measures.object;
    ADS_NEAR(measures.pose.s, 1, 0.001);
    ADS_NEAR(measures.pose.t + measures.d.value() + measures.a.value(), 0, 0.001);
    QVERIFY(result.reliable());
  }

  void any_pose_is_recovered() {
    for (const Affine& truth : {posed(picture_.size(), 0.8, 20, {0.05, 0}),
                                posed(picture_.size(), 0.6, -130, {0, 0.04}, true)}) {
      const Comparison result = compare(*engine_, inputs_of(picture_, moved(picture_, truth)));
      const PoseError error = pose_error(result, truth);
      ADS_NEAR(error.degrees, 0, 0.2);
      ADS_NEAR(error.area, 0, 0.01);
      ADS_NEAR(error.shift, 0, 0.002);
      ADS_NEAR(result.measures.object.d.value(), 0, 0.003);
    }
  }

  void a_bend_is_followed_whatever_the_colours() {
    const SplineBasis basis(lattice({0, 0, 359, 239}, {3, 3}));
    std::vector<Point> knots = basis.knots();
    knots[4] += Point(9, -6);
    const Warp truth{{}, Spline(basis, knots)};
    cv::Mat3b target =
        resample(picture_, source_points(truth, {}, picture_.size()), cv::Matx22d::eye());
    cv::multiply(target, cv::Scalar(0.5, 0.8, 1), target);
    const Comparison result = compare(*engine_, inputs_of(picture_, target));
    for (const Point& p : lattice({90, 60, 180, 120}, {3, 3})) {
      ADS_NEAR(cv::norm(result.source_from_target(p) - truth(p)), 0, 0.7);
    }
    QVERIFY(result.measures.object.d.value() > 0.008);
  }

  void unrelated_pictures_give_an_unreliable_stretch() {
    const Comparison result =
        compare(*engine_, inputs_of(picture_, textured_picture({200, 200}, 2)));
    QVERIFY(!result.reliable() && result.doubts.contains(Doubt::no_common_object));
    ADS_CONTAINS(summary(result), "No alignment was found");
    ADS_NEAR(cv::norm(result.source_from_target({199, 199}) - Point(359, 239)), 0, 1e-9);
  }

  void it_stops_when_asked() {
    std::stop_source stop;
    const Control control{stop.get_token(), [&](const Affine&) { stop.request_stop(); }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, align(*engine_, inputs_of(picture_, picture_), control));
  }
};

ADS_SUITE(ClassicalEngineTest);

}  // namespace ads::test

#include "classical_engine_test.moc"
