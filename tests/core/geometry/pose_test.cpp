#include "core/geometry/pose.h"

#include "tests/support/suite.h"

namespace ads::test {

class PoseTest : public QObject {
  Q_OBJECT

  // Both images are 400×300. The object grows by half, turns 30° and moves 40 px right.
  static Pose worked_example(Convention convention) {
    const Point centroid(100, 120);
    const Affine target_from_source =
        translation({40, 0}) * about(centroid, rotation(30) * scaling(1.5, 1.5));
    return measure_pose(target_from_source.inverse(), {400, 300}, {400, 300}, centroid, convention);
  }

 private slots:
  void worked_example_under_object() {
    const Pose pose = worked_example(Convention::object);
    const cv::Matx<double, 8, 1> found(pose.s, pose.sx, pose.sy, pose.shear, pose.theta, pose.tx,
                                       pose.ty, pose.t);
    ADS_NEAR(cv::norm(found - decltype(found)(2.25, 1.5, 1.5, 0, 30, 0.1, 0, 0.1)), 0, 1e-9);
    QVERIFY(!pose.mirrored);
  }

  void worked_example_under_paper() {
    const Pose pose = worked_example(Convention::paper);
    ADS_NEAR(pose.s, 2.25, 1e-9);
    ADS_NEAR(pose.sx, 1.63987, 1e-5);
    ADS_NEAR(pose.sy, 1.37206, 1e-5);
    ADS_NEAR(pose.shear, 0.25334, 1e-5);
    ADS_NEAR(pose.theta, 37.6122, 1e-4);
    ADS_NEAR(pose.tx, 0.23874, 1e-5);
    ADS_NEAR(pose.ty, 0.55817, 1e-5);
    ADS_NEAR(pose.t, 0.60709, 1e-5);
  }

  void factors_come_back_from_any_pose() {
    cv::RNG random(1);
    for (int i = 0; i < 200; ++i) {
      const cv::Vec4d drawn{random.uniform(0.3, 3.0), random.uniform(0.3, 3.0),
                            random.uniform(-1.0, 1.0), random.uniform(-179.0, 179.0)};
      const bool mirrored = i % 2 == 1;
      const Affine forward = rotation(drawn[3]) * Affine{{1, drawn[2], 0, 1}, {}} *
                             scaling(mirrored ? -drawn[0] : drawn[0], drawn[1]);
      const Pose pose =
          measure_pose(forward.inverse(), {640, 200}, {100, 640}, {}, Convention::object);
      ADS_NEAR(cv::norm(cv::Vec4d(pose.sx, pose.sy, pose.shear, pose.theta) - drawn), 0, 1e-9);
      QCOMPARE(pose.mirrored, mirrored);
    }
  }

  void resolution_is_not_pose() {
    const Pose pose = measure_pose(resizing({400, 300}, {1600, 1200}), {400, 300}, {1600, 1200},
                                   {50, 70}, Convention::object);
    ADS_NEAR(pose.s, 1, 1e-9);
    ADS_NEAR(pose.t, 0, 1e-9);
  }
};

ADS_SUITE(PoseTest);

}  // namespace ads::test

#include "pose_test.moc"
