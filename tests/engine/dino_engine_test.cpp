#include "core/align/dino/dino_engine.h"

#include "core/image/image_file.h"
#include "core/nn/dino_network.h"
#include "core/pipeline/make_engine.h"
#include "core/pipeline/pipeline.h"
#include "core/run/pair_result.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"
#include "tests/support/teapot_changes.h"

namespace ads::test {

class DinoEngineTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Engine> engine_;
  const ShapeSpace shapes_;

  static cv::Mat3b willow_photo(size_t row) {
    return read_inputs(open_pair_list(data_path("pf-willow/test_pairs_pf.csv")), row)
        .source.image.rgb;
  }

  Comparison changed(Change change, int component = 1) {
    const TeapotTraits source{.shape = -3, .blend = 0.1, .backdrop = 11};
    const TeapotTraits other{3, 1.25, -15, {0.3, -0.2}, 0.9, 12};
    return compare_teapots(*engine_, shapes_, component, source,
                           with_change(source, change, other));
  }

  static void check_same_pose(const Pose& pose, double area, double degrees, double shift) {
    ADS_NEAR(pose.s, 1, area);
    ADS_NEAR(pose.theta, 0, degrees);
    ADS_NEAR(pose.t, 0, shift);
    QVERIFY(!pose.mirrored);
  }

  static void check_alike(Engine& rounded, Engine& fp32) {
    const PairList willow = open_pair_list(data_path("pf-willow/test_pairs_pf.csv"));
    const auto sample = [](const char* side) {
      return project_path(QString("resources/samples/teapot-%1.png").arg(side));
    };
    // Of the area as a share, then of θ, t, d and a.
    const auto differences = [&](const Inputs& inputs) {
      const Measures exact = compare(fp32, inputs).measures.object;
      const Measures quick = compare(rounded, inputs).measures.object;
      return std::array{quick.pose.s / exact.pose.s - 1, quick.pose.theta - exact.pose.theta,
                        quick.pose.t - exact.pose.t, quick.d.value() - exact.d.value(),
                        quick.a.value() - exact.a.value()};
    };
    const auto teapots = differences(read_inputs(sample("source"), sample("target")));
    // One pair of photographs can tip into another fit, so their tolerance is for the median.
    std::array<std::vector<double>, 5> photographs;
    for (size_t row = 0; row < 360; row += 52) {
      const auto found = differences(read_inputs(willow, row));
      for (size_t i = 0; i < found.size(); ++i) photographs[i].push_back(std::abs(found[i]));
    }
    constexpr std::array kTolerances{0.02, 1.0, 0.005, 0.005, 0.003};
    for (size_t i = 0; i < kTolerances.size(); ++i) {
      qInfo("Teapots %.4f, photographs %.4f", teapots[i], median(photographs[i]));
      ADS_NEAR(teapots[i], 0, kTolerances[i]);
      ADS_NEAR(median(photographs[i]), 0, 2 * kTolerances[i]);
    }
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model(), "the model");
    engine_ = make_engine("dino", ModelStore(), {});
  }

  void a_photograph_equals_itself() {
    ADS_NEED(has_data(), "the public data");
    const cv::Mat3b car = willow_photo(0);
    const cv::Mat3b bottle = willow_photo(899);
    Inputs boxed = inputs_of(car, car.clone());
    boxed.source_mask = Mask::of_box({40, 30, 120, 80}, car.size());
    for (const Inputs& inputs : {inputs_of(car, car.clone()), inputs_of(bottle, bottle), boxed}) {
      const Comparison result = compare(*engine_, inputs);
      check_same_pose(result.measures.object.pose, 0.001, 0.1, 0.001);
      ADS_NEAR(result.measures.object.d.value(), 0, 0.001);
      ADS_NEAR(result.measures.object.a.value(), 0, 0.001);
      QVERIFY(result.reliable());
    }
  }

  void bf16_and_int16_give_the_measures_of_fp32() {
    ADS_NEED(has_data(), "the public data");
    const auto fp32 = make_engine("dino", ModelStore(), {Device::cpu, Precision::fp32});
    for (const Precision precision : {Precision::bf16, Precision::int16})
      check_alike(*make_engine("dino", ModelStore(), {Device::cpu, precision}), *fp32);
  }

  void known_poses_of_photographs_are_recovered_data() {
    QTest::addColumn<bool>("with_sift");
    QTest::newRow("from SIFT's pose") << true;
    QTest::newRow("from the tokens alone") << false;
  }

  void known_poses_of_photographs_are_recovered() {
    ADS_NEED(has_data(), "the public data");
    QFETCH(const bool, with_sift);
    const Weights features = read_weights(ModelStore().path_in_use(OwnModel::features));
    const auto engine = make_dino_engine(
        make_dino_network({read_weights(ModelStore().fetch(dinov2_model())), &features}, {}), {},
        {}, [&](Quality) {
          return with_sift ? DinoOptions() : DinoOptions{.hypotheses = {.sift_agreement = 2}};
        });
    cv::RNG random(1);
    for (int i = 0; i < 6; ++i) {
      const cv::Mat3b photo = willow_photo(30 + 170 * i);
      const double scale = random.uniform(0.7, 1.1);
      const double degrees = i < 4 ? random.uniform(-25.0, 25.0) : random.uniform(90.0, 270.0);
      // Only its label shows that a bottle is mirrored, which takes SIFT. A motorbike needs none.
      const bool mirrored = i == (with_sift ? 5 : 3);
      const Affine truth = posed(photo.size(), scale, degrees, {0.05, -0.03}, mirrored);
      const Comparison result = compare(*engine, inputs_of(photo, moved(photo, truth)));
      const PoseError error = pose_error(result, truth);
      ADS_NEAR(error.degrees, 0, 1);
      ADS_NEAR(error.area, 0, 0.03);
      ADS_NEAR(error.shift, 0, 0.005);
      ADS_NEAR(result.measures.object.d.value(), 0, with_sift ? 0.002 : 0.01);
    }
  }

  void another_object_of_the_kind_is_aligned_and_an_unrelated_one_doubted() {
    ADS_NEED(has_data(), "the public data");
    const PairList list = open_pair_list(data_path("pf-willow/test_pairs_pf.csv"));
    double pck = 0;
    for (const size_t row : {5, 275, 455, 725}) {
      const PairResult result = result_of(compare(*engine_, read_inputs(list, row)), list, row);
      QVERIFY(result.reliable);
      pck += result.keypoints->pck(Stage::deformed, 0.1) / 4;
    }
    QVERIFY(pck >= 0.76);
    const Comparison unrelated = compare(*engine_, inputs_of(willow_photo(5), willow_photo(725)));
    QVERIFY(!unrelated.reliable() && unrelated.doubts.contains(Doubt::no_common_object));
  }

  void a_plain_object_is_found_upside_down_and_mirrored() {
    const Rendering source = teapot_picture({.centre = {150, 120}});
    const Rendering turned =
        teapot_picture({.centre = {180, 110}, .radius = 42, .degrees = 160, .glaze = {190, 60, 50}},
                       {320, 240}, 5);
    cv::Mat3b target;
    cv::flip(turned.rgb, target, 1);
    const Comparison result = compare(*engine_, inputs_of(source.rgb, target));
    QVERIFY(result.measures.object.pose.mirrored);
    ADS_NEAR(result.measures.object.pose.theta, -160, 5);
    QVERIFY(overlap(result.alignment.source_mask.at_image_size(), source.mask) > 0.9);
  }

  void another_object_of_the_kind_is_aligned_any_way_up() {
    ADS_NEED(has_data(), "the public data");
    const PairList list = open_pair_list(data_path("pf-willow/test_pairs_pf.csv"));
    for (int quarters = 1; const size_t row : {5, 275, 725}) {
      const Inputs pair = read_inputs(list, row);
      cv::Mat3b turned;
      cv::rotate(pair.target.image.rgb, turned, quarters - 1);
      const Measures before = compare(*engine_, pair).measures.object;
      const Measures after =
          compare(*engine_, inputs_of(pair.source.image.rgb, turned)).measures.object;
      QCOMPARE(after.pose.mirrored, before.pose.mirrored);
      ADS_NEAR(std::remainder(after.turn - before.turn - 90 * quarters++, 360), 0, 5);
    }
  }

  void a_lying_bottle_is_stood_up_whichever_image_it_is() {
    ADS_NEED(has_data(), "the public data");
    const auto bottle = [](const QString& name) {
      return read_image(data_path("spair-71k/JPEGImages/bottle/" + name + ".jpg")).rgb;
    };
    const cv::Mat3b standing = bottle("2009_002475");
    const cv::Mat3b lying = bottle("2010_003512");
    const Measures forth = compare(*engine_, inputs_of(standing, lying)).measures.object;
    const Measures back = compare(*engine_, inputs_of(lying, standing)).measures.object;
    ADS_NEAR(forth.pose.s * back.pose.s, 1, 0.15);
    ADS_NEAR(forth.d.value(), back.d.value(), 0.02);
  }

  void a_turned_pair_gives_the_inverse_when_swapped() {
    ADS_NEED(has_data(), "the public data");
    const PairList list = open_pair_list(data_path("pf-willow/test_pairs_pf.csv"));
    std::vector<double> misses;
    for (const size_t row : {5, 185, 275, 455}) {
      const Inputs pair = read_inputs(list, row);
      cv::Mat3b turned;
      cv::rotate(pair.target.image.rgb, turned, cv::ROTATE_90_CLOCKWISE);
      const Warp forth =
          align(*engine_, inputs_of(pair.source.image.rgb, turned)).source_from_target;
      const Alignment back = align(*engine_, inputs_of(turned, pair.source.image.rgb));
      const cv::Rect2d box = back.target_mask.box();
      for (const Point& p : lattice(box, {9, 9}))
        misses.push_back(cv::norm(forth(back.source_from_target(p)) - p) / box.width);
    }
    ADS_NEAR(median(misses), 0, 0.018);
  }

  void a_chosen_object_does_not_take_in_its_neighbour() {
    const Rendering left = teapot_picture({.centre = {110, 110}}, {220, 220});
    cv::Mat3b two;
    cv::hconcat(left.rgb, teapot_picture({.centre = {110, 110}, .degrees = 15}, {220, 220}).rgb,
                two);
    const Inputs inputs = inputs_of(two, moved(two, posed(two.size(), 0.95, 3, {0.01, 0})));
    const Alignment chosen = align(*engine_, inputs, {}, {{cv::Rect2d(25, 55, 175, 115)}, {}});
    QVERIFY(chosen.source_mask.box().br().x < 220 && chosen.target_mask.box().br().x < 230);
  }

  void pose_alone_moves_only_the_pose() {
    const Comparison result = changed(Change::pose);
    const Measures& measures = result.measures.object;
    ADS_NEAR(measures.pose.sx, 1.25, 0.03);
    ADS_NEAR(measures.pose.theta, -15, 1);
    ADS_NEAR(measures.pose.tx, 0.15, 0.005);
    ADS_NEAR(measures.d.value(), 0, 0.01);
    // The lights do not turn with the teapot, so even the true warp leaves some error.
    Alignment truth = result.alignment;
    truth.source_from_target = {posed({256, 256}, 1.25, -15, {0.15, -0.1}).inverse()};
    ADS_NEAR(measures.a.value(), explain(result.inputs, truth).measures.object.a.value(), 0.002);
  }

  void colour_alone_moves_only_a() {
    const Measures measures = changed(Change::colour).measures.object;
    check_same_pose(measures.pose, 0.02, 0.5, 0.003);
    ADS_NEAR(measures.d.value(), 0, 0.006);
    QVERIFY(measures.a.value() > 0.05);
  }

  void background_alone_moves_nothing() {
    const Measures measures = changed(Change::background).measures.object;
    check_same_pose(measures.pose, 0.02, 0.5, 0.003);
    ADS_NEAR(measures.d.value(), 0, 0.006);
    ADS_NEAR(measures.a.value(), 0, 0.003);
  }

  void shape_alone_moves_mostly_d() {
    for (const int component : {1, 2, 3}) {
      const Comparison result = changed(Change::shape, component);
      const Measures& measures = result.measures.object;
      check_same_pose(measures.pose, 0.08, 3, 0.02);
      QVERIFY(measures.d.value() > 0.012);
      // Shading follows the shape, so some error stays; Deform must take out a good part.
      QVERIFY(measures.a.value() < 0.8 * result.error_left.value()[Stage::aligned]);
    }
  }

  void a_box_chooses_among_objects() {
    cv::Mat3b two;
    cv::hconcat(teapot_picture({.centre = {110, 110}}, {220, 220}).rgb,
                teapot_picture({.centre = {110, 110}, .degrees = 15}, {220, 220}).rgb, two);
    const Inputs inputs = inputs_of(teapot_picture({.centre = {160, 120}}, {320, 240}, 3).rgb, two);
    QVERIFY(compare(*engine_, inputs).doubts.contains(Doubt::several_candidates));
    for (const int side : {0, 1}) {
      const Alignment chosen =
          align(*engine_, inputs, {}, {{}, {cv::Rect2d(220 * side + 25, 55, 175, 115)}});
      ADS_NEAR(explain(inputs, chosen).measures.object.pose.theta, 15 * side, 2);
      QVERIFY(!chosen.doubts.contains(Doubt::several_candidates));
    }
  }

  void results_do_not_depend_on_what_was_seen_before() {
    const Inputs inputs = read_inputs(project_path("resources/samples/teapot-source.png"),
                                      project_path("resources/samples/teapot-target.png"));
    compare(*engine_, {inputs.target, inputs.source});
    const Measures warm = compare(*engine_, inputs).measures.object;
    const Measures cold = compare(*make_engine("dino", ModelStore(), {}), inputs).measures.object;
    for (const Measure measure : kMeasures)
      QCOMPARE(value_of(warm, measure), value_of(cold, measure));
  }

  void a_wall_at_a_steep_angle_is_all_perspective() {
    ADS_NEED(has_data(), "the public data");
    const Inputs inputs =
        read_inputs(data_path("tilted-wall/img1.jpg"), data_path("tilted-wall/img4.jpg"));
    const Comparison result = explain(inputs, align(*engine_, inputs), PoseModel::perspective);
    ADS_NEAR(result.measures.object.d.value(), 0, 0.005);
  }
};

ADS_SUITE(DinoEngineTest);

}  // namespace ads::test

#include "dino_engine_test.moc"
