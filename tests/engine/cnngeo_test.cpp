#include <QTemporaryDir>

#include "core/base/cancel.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"
#include "core/models/cnngeo_weights.h"
#include "core/models/safetensors.h"
#include "core/nn/cnngeo_network.h"
#include "core/pipeline/make_engine.h"
#include "core/training/cnngeo_run.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class CnngeoTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  std::unique_ptr<Engine> engine_;
  // On one thread, since training's threads stall while another program has a core.
  CnngeoRun course_{.rounds = 2, .steps = 3, .photos_at_once = 2, .runtime = {.threads = 1}};
  QStringList told_;

  static cv::Mat3b teapot(Point centre, double radius, double degrees, int backdrop) {
    return teapot_picture({.centre = centre, .radius = radius, .degrees = degrees}, {320, 240},
                          backdrop)
        .rgb;
  }

  static Inputs two_teapots() {
    return inputs_of(teapot({140, 120}, 60, 0, 1), teapot({172, 120}, 72, 12, 2));
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model() && ModelStore().find(hub_model("resnet18")), "the models");
    engine_ = make_engine("cnngeo", ModelStore(), {});
    course_.backbone = backbone_part(read_weights(ModelStore().fetch(hub_model("resnet18"))));
    for (int i = 0; i < 10; ++i) {
      course_.photos << folder_.filePath(QString("%1.png").arg(i));
      write_png(course_.photos.back(), to_qimage(teapot({160, 120}, 50 + 3 * i, 0, 10 + i)));
    }
    course_.checkpoint_path = folder_.filePath("checkpoint");
    course_.tell = [this](const QString& message) { told_ << message; };
    course_.progress = [](qint64, qint64) {};
  }

  void cleanup() const { QFile::remove(course_.checkpoint_path); }

  void the_built_in_weights_find_a_pose() {
    const Comparison result = compare(*engine_, two_teapots());
    const Pose& pose = result.measures.object.pose;
    ADS_NEAR(pose.s, 1.44, 0.3);
    ADS_NEAR(pose.theta, 12, 6);
    ADS_NEAR(pose.tx, 0.1, 0.04);
    QVERIFY(result.reliable());
    QCOMPARE(result.alignment.mask_origin, MaskOrigin::automatic);
    QCOMPARE(result.alignment.engine.regressors,
             sha256(read_file(project_path("models/cnngeo.safetensors"))));
  }

  void the_networks_outputs_are_kept_as_they_are() {
    const Comparison result = compare(*engine_, two_teapots());
    QCOMPARE(to_json(result.source_from_target), to_json(result.alignment.source_from_target));
    QCOMPARE(result.source_from_target.spline.knots().size(), 9);
    ADS_NEAR(result.source_from_target.spline.aspect(), 319.0 / 239, 1e-9);
  }

  void a_box_is_what_the_networks_see() {
    const Inputs inputs = inputs_of(teapot({80, 70}, 30, 0, 1), teapot({230, 170}, 30, 0, 2));
    const Alignment found = align(
        *engine_, inputs, {}, {{cv::Rect2d(10, 10, 140, 120)}, {cv::Rect2d(160, 110, 140, 120)}});
    ADS_NEAR(cv::norm(found.source_from_target({230, 170}) - Point(80, 70)), 0, 8);
  }

  void a_pose_beyond_its_reach_is_flagged() {
    const Comparison result =
        compare(*engine_, inputs_of(teapot({50, 50}, 22, 0, 1), teapot({200, 140}, 75, 100, 2)));
    QVERIFY(result.doubts.contains(Doubt::poor_fit));
    QVERIFY(!result.reliable());
  }

  void training_learns_what_the_engine_then_runs() {
    CnngeoRun course = course_;
    course.rounds = 1;
    course.photos_at_once = 16;
    course.steps = 100;
    Weights weights = parse_safetensors(to_safetensors(train_cnngeo(course)), "");
    copy_arrays(course.backbone, "", weights, "backbone.");
    const auto network = make_cnngeo_network(weights, {});
    const auto picture = [](Point centre) {
      return teapot_picture({.centre = centre}, {240, 240}).rgb;
    };
    // 30 pixels are a quarter of the frame's unit.
    for (const Point shift : {Point(30, 0), Point(0, -30)}) {
      const Point centre(120, 120);
      const cv::Mat3b source = picture(centre);
      const Affine found =
          network->regress(source, moved(source, translation(shift)), {}).source_from_target;
      ADS_NEAR(cv::norm(found.offset + shift / 120), 0, 0.125);
    }
  }

  void a_resumed_run_equals_an_unbroken_one() {
    const Weights unbroken = train_cnngeo(course_);
    QFile::remove(course_.checkpoint_path);
    CnngeoRun broken = course_;
    broken.progress = [](qint64 done, qint64 total) {
      if (done > total * 3 / 4) throw Cancelled();
    };
    QVERIFY_THROWS_EXCEPTION(Cancelled, train_cnngeo(broken));

    CnngeoRun other = course_;
    other.seed = 2;
    ADS_CONTAINS(failure_of([&] { train_cnngeo(other); }), "other photographs or settings");
    QVERIFY(train_cnngeo(course_).arrays == unbroken.arrays);
    QVERIFY(told_.contains("Going on after round 1."));
    ADS_CONTAINS(told_.back(), "Validation loss");
  }

  void a_newer_checkpoint_is_refused_and_kept() {
    train_cnngeo(course_);
    Weights checkpoint = read_weights(course_.checkpoint_path);
    checkpoint.metadata["version"] = "2";
    write_file(course_.checkpoint_path, to_safetensors(checkpoint));
    ADS_CONTAINS(failure_of([&] { train_cnngeo(course_); }), "newer ads");
    QCOMPARE(read_weights(course_.checkpoint_path).says("version"), "2");
  }

  void version_1_weights_still_find_a_pose() {
    const QString models = folder_.filePath("models");
    for (const HubModel& model : hub_models()) {
      make_folder(models + '/' + model.name);
      QVERIFY(QFile::link(ModelStore().fetch(model), ModelStore(models).path_for(model)));
    }
    QVERIFY(QFile::link(project_path("tests/reference/version-1/cnngeo.safetensors"),
                        ModelStore(models).own_path(OwnModel::cnngeo)));
    const Comparison result =
        compare(*make_engine("cnngeo", ModelStore(models), {}), two_teapots());
    ADS_NEAR(result.measures.object.pose.tx, 0.1, 0.04);
  }

  void too_few_photographs_are_refused() {
    CnngeoRun course = course_;
    course.photos.resize(3);
    ADS_CONTAINS(failure_of([&] { train_cnngeo(course); }), "at least 4");
  }

  void foreign_or_newer_weights_are_refused() const {
    Weights weights = as_cnngeo_weights({}, "resnet18");
    weights.metadata["version"] = "2";
    ADS_CONTAINS(failure_of([&] { check_cnngeo_weights(weights, "w"); }), "newer ads");
    ADS_CONTAINS(failure_of([&] { check_cnngeo_weights(course_.backbone, "w"); }),
                 "ads train cnngeo");
  }
};

ADS_SUITE(CnngeoTest);

}  // namespace ads::test

#include "cnngeo_test.moc"
