#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/aligned_pictures.h"
#include "core/analysis/atlas/collection_files.h"
#include "core/analysis/atlas/differences.h"
#include "core/analysis/atlas/mean_object.h"
#include "core/analysis/atlas/next_examples.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/analysis/atlas/pose_scan.h"
#include "core/image/resample.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

// Which object is measured, how a fit is judged, and all that lets a user check the result.
class SpecimenChecksTest : public QObject {
  Q_OBJECT

  static constexpr int kCards = 8;
  static constexpr int kMirrored = 2;
  QTemporaryDir scratch_;
  Card card_;
  CountingEngine engine_;
  CollectionSpec spec_{scratch_.filePath("cards"), {"classical"}};
  OwnRunner runner_{engine_};
  ShapeCollection collection_;
  PropagatedLandmarks carried_;

  static Affine pose(int i) {
    const Affine placed = Card::placed(i, (i < 4 ? 0.92 : 1.02) + 0.01 * i);
    return i == kMirrored ? about(centre_of({320, 240}), scaling(-1, 1)) * placed : placed;
  }
  static QString name(int i) { return QString(i < 4 ? "a/%1.png" : "b/%1.png").arg(i); }
  static std::vector<Point> marks(int i) {
    return {pose(i)({90, 80}), pose(i)({220, 95}), pose(i)({150, 165}), pose(i)({230, 170})};
  }
  static LandmarkSet examples(const std::vector<int>& numbers) {
    LandmarkSet set;
    for (const int i : numbers) set.examples.push_back({name(i), marks(i)});
    return set;
  }
  PropagatedLandmarks carry(const LandmarkSet& set) const {
    return propagate_landmarks(*runner_, collection_, set, carried_.links);
  }
  static QStringList row_of(const QByteArray& table, int row) {
    return QString(table).split('\n').at(row).split(',');
  }

 private slots:
  void initTestCase() {
    for (int i = 0; i < kCards; ++i) card_.write(spec_.folder + '/' + name(i), pose(i));
    QStringList warnings;
    spec_.region = region_meant(*runner_, spec_, examples({0}), warnings);
    collection_ = make_collection(*runner_, spec_);
    carried_ = carry(examples({0}));
  }

  void landmarks_on_the_only_object_leave_it_as_it_is_within_three_comparisons_each() {
    QVERIFY(!spec_.region);
    QVERIFY(engine_.take_count() <= 3 * kCards);
    for (int i = 0; i < kCards; ++i) {
      QCOMPARE(collection_.specimens[i].fit.mirrored, i == kMirrored);
      for (size_t k = 0; k < 4; ++k)
        ADS_NEAR(cv::norm(carried_.by_specimen[i][k].place - marks(i)[k]), 0, 0.5);
    }
    carry(examples({1, 5}));
    QCOMPARE(engine_.take_count(), 0);
  }

  void of_a_left_and_a_right_one_that_of_the_templates_side_is_taken() const {
    // The left one is the sharper, so the engine prefers it mirrored.
    cv::Mat3b left;
    cv::flip(card_.picture(), left, 1);
    cv::Mat3b right;
    cv::GaussianBlur(card_.picture(), right, {}, 0.9);
    cv::Mat3b both;
    cv::hconcat(left, right, both);
    const QString path = scratch_.filePath("both.png");
    write_png(path, to_qimage(both));
    const Atlas& atlas = *collection_.atlas;
    const SpecimenFit first = fit_specimen(*runner_, atlas, path, spec_.method);
    QVERIFY(first.mirrored);
    const SpecimenFit fit =
        judged_fit(*runner_, atlas, path, spec_.method, first, collection_.norms);
    QVERIFY(fit.reliable() && !fit.mirrored && fit.found_elsewhere);
    ADS_NEAR(pose_of(fit, atlas)(atlas.mask().centroid()).x, 320 + 160, 8);
    // Also where the search itself may mirror.
    const Affine scanned = scan_poses(atlas, {both}, first.scale, true).value();
    QVERIFY(scanned.determinant() > 0 && scanned(atlas.mask().centroid()).x > 320);
  }

  void landmarks_or_a_box_on_a_smaller_neighbour_choose_that() const {
    const cv::Rect place(340, 70, 110, 90);
    CollectionSpec spec{scratch_.filePath("beside"), spec_.method};
    make_folder(spec.folder);
    for (int i = 0; i < 3; ++i) {
      cv::Mat3b picture(240, 500, cv::Vec3b::all(200));
      card_.picture().copyTo(picture.colRange(0, 320));
      textured_picture(place.size(), 7).copyTo(picture(place + cv::Point(10 * i, -20 * i)));
      write_png(QString("%1/%2.png").arg(spec.folder).arg(i), to_qimage(picture));
    }
    LandmarkSet set{{{"0.png", {{345, 75}, {445, 75}, {445, 155}, {345, 155}}}}};
    for (const bool by_box : {false, true}) {
      if (by_box) set.object = {"1.png", {}, {cv::Rect2d(345, 45, 120, 100)}};
      QStringList warnings;
      spec.region = region_meant(*runner_, spec, set, warnings);
      QCOMPARE(QFileInfo(spec.region.value().path).fileName(), by_box ? "1.png" : "0.png");
      const ShapeCollection made = make_collection(*runner_, spec);
      const PlacedLandmark last = propagate_landmarks(*runner_, made, set).by_specimen[2][2];
      ADS_NEAR(cv::norm(last.place - Point(465, 115)), 0, 0.5);
      QVERIFY(made.specimens[2].size < 100);
    }
    write_landmark_set(spec.folder, set);
    QVERIFY(read_landmark_set(spec.folder).object == set.object);
  }

  void a_tightly_cropped_first_picture_does_not_crop_the_mean() const {
    CollectionSpec spec{scratch_.filePath("tight"), spec_.method};
    make_folder(spec.folder);
    const cv::Mat3b card = card_.picture()(Card::box());
    for (const int width : {150, 230, 231, 232})
      write_png(QString("%1/%2.png").arg(spec.folder).arg(width),
                to_qimage(resized(card, {width, 140})));
    spec.region = {spec.folder + "/150.png", Mask::of_box({2, 2, 145, 135}, {150, 140})};
    const ShapeCollection made = make_collection(*runner_, spec);
    const Mask mean = mean_object(made).mask;
    ADS_NEAR(mean.box().size().aspectRatio(), 1.5, 0.08);
    const auto carried = propagate_landmarks(*runner_, made, {{{"150.png", {{1, 70}, {148, 70}}}}});
    ADS_NEAR(cv::norm(carried.by_specimen[1][1].place - Point(227.2, 70)), 0, 1.5);
  }

  void one_example_that_is_wrong_does_not_decide() const {
    LandmarkSet set = examples({0, 3, 5, 6});
    set.examples[0].points[1].y += 40;
    const PropagatedLandmarks carried = carry(set);
    for (const int i : {1, 4, 7})
      ADS_NEAR(cv::norm(carried.by_specimen[i][1].place - marks(i)[1]), 0, 1);
    // Left out, it is placed where the others have it, and so its error shows.
    QCOMPARE(carried.validation.size(), size_t{4});
    ADS_NEAR(carried.validation[0].error(1), 40, 1);
    ADS_NEAR(carried.validation[0].error(0), 0, 0.5);
    const QStringList row = row_of(validation_csv(carried), 2);
    QCOMPARE(row.first(2), QStringList({"a/0.png", "2"}));
    ADS_NEAR(row[2].toDouble(), 40, 1);
    ADS_CONTAINS(validation_tally(carried), "Landmark 2 is the worst");
    QVERIFY(carry(examples({0, 3})).validation.empty());
  }

  void corrections_teach_the_rest() const {
    LandmarkSet set = examples({0});
    set.examples[0].points[0].x += 14;
    const auto error = [&] { return cv::norm(carry(set).by_specimen[7][0].place - marks(7)[0]); };
    QVERIFY(error() > 12);
    for (const int i : {1, 4, 5})
      set.correct({name(i), collection_.specimens[i].sha256, 0, 4, marks(i)[0]});
    ADS_NEAR(error(), 0, 1);
  }

  void a_point_that_could_slide_along_an_outline_is_less_sure_than_a_corner() const {
    cv::Mat3b picture(300, 300, cv::Vec3b::all(230));
    picture(cv::Rect(50, 100, 200, 150)) = cv::Vec3b(90, 40, 40);
    const EdgePicture edges = search_picture(picture, 200);
    std::vector<Point> expected;
    std::vector<LandmarkEvidence> evidence;
    for (const Point place : {Point(50, 100), Point(85, 100)}) {
      LandmarkPatches patches;
      patches.add(edges, place);
      expected.push_back(place + Point(4, 2));
      evidence.push_back(patches.find(edges, expected.back()));
    }
    QVERIFY(evidence[0].uncertainty() < 0.3 && evidence[1].uncertainty() > 0.85);
    // The corner leads it part of the way back.
    const std::vector<Point> found = refined_together(expected, evidence, 200);
    ADS_NEAR(cv::norm(found[0] - Point(50, 100)), 0, 0.7);
    ADS_NEAR(found[1].y, 100, 0.5);
    QVERIFY(found[1].x < 87.5);
  }

  void the_next_example_is_of_the_group_that_has_none() const {
    QCOMPARE(collection_.specimens[next_examples(collection_, carried_).at(0)].group, "b");
  }

  void procrustes_coordinates_are_those_of_the_true_points_and_corrections_reach_them() const {
    const Scales scales(kCards, 0.5);
    const QByteArray table =
        procrustes_csv(collection_, landmark_shapes(collection_, carried_), scales);
    QCOMPARE(row_of(table, 0).first(5),
             QStringList({"image", "group", "centroid_size", "x1", "y1"}));
    for (const int i : {1, kMirrored}) {
      const QStringList row = row_of(table, 1 + i);
      const Configuration truth = marks(i);
      // Twice the RMS radius of four points is their centroid size.
      const double size = Procrustes({1, 1, 1, 1}).size(truth);
      ADS_NEAR(row[2].toDouble(), size / 2, 0.3);
      const Point first(row[3].toDouble(), row[4].toDouble());
      ADS_NEAR(cv::norm(first - Point(row[5].toDouble(), row[6].toDouble())),
               cv::norm(truth[0] - truth[1]) / size, 0.004);
      QVERIFY(first.x < 0 && first.y > 0);
    }
    LandmarkSet set = examples({0});
    set.correct({name(6), collection_.specimens[6].sha256, 0, 4, marks(6)[0] + Point(0, 60)});
    set.correct({name(5), collection_.specimens[5].sha256, 1, 4, {NAN, NAN}});
    const LandmarkShapes shapes = landmark_shapes(collection_, carry(set));
    const ShapeCollection space = in_landmark_space(collection_, shapes);
    QVERIFY(space.specimens[5].scores.empty());
    QVERIFY(std::abs(space.specimens[6].scores.at(0)) > 2 * space.components[0].deviation);
    QCOMPARE(row_of(procrustes_csv(collection_, shapes, scales), 6)[2], "");
  }

  void groups_are_tested_and_their_means_need_no_engine() {
    engine_.take_count();
    const QStringList row =
        row_of(groups_csv(*runner_, collection_, landmark_shapes(collection_, carried_)), 1);
    QCOMPARE(engine_.take_count(), 0);
    QCOMPARE(row.first(4), QStringList({"a", "b", "4", "4"}));
    // Of the 35 ways to halve eight, only the real one parts them so far.
    for (const int p : {5, 7}) ADS_NEAR(row[p].toDouble(), 1.0 / 35, 0.015);
    ADS_CONTAINS(row.join(','), "relatively wider");
    QVERIFY(QString(components_csv(*runner_, collection_)).contains("relatively"));
  }

  void a_permutation_test_of_one_population_rejects_one_time_in_twenty() const {
    constexpr int kTrials = 200;
    const Procrustes procrustes({1, 1, 1});
    cv::RNG random(3);
    int rejected = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      BySide<std::vector<Configuration>> groups;
      for (int i = 0; i < 11; ++i) {
        groups[i < 7 ? Side::source : Side::target].push_back(
            {{0, 0}, {100, random.gaussian(2)}, {random.gaussian(2), 80}});
      }
      rejected += permutation_test(procrustes, groups).value().p <= 0.05 ? 1 : 0;
    }
    ADS_NEAR(rejected, kTrials / 20.0, 7);
  }

  void an_outlier_is_one_against_its_own_collection() const {
    const Norms least;
    const auto score = [&](double step) {
      std::vector<double> values;
      values.reserve(9);
      for (int i = 0; i < 9; ++i) values.push_back(0.01 + i * step);
      return least.shape.fitted_to(values).score(0.06);
    };
    QVERIFY(score(0.0005) > kOutlierScore && score(0.006) < kOutlierScore);
    ShapeCollection changed = collection_;
    changed.specimens[5].appearance_distance = 0.1;
    changed.specimens[6].fit.places.clear();
    const std::vector<size_t> order = changed.least_usual_first();
    QCOMPARE(std::pair(order[0], order[1]), std::pair(size_t{6}, size_t{5}));
    ADS_CONTAINS(outlier_tally(changed), "included: “b/5.png”");
  }

  void aligned_pictures_coincide_are_no_specimens_and_replace_only_their_like() const {
    const QString out = spec_.folder + "/out";
    write_aligned_pictures(*runner_, collection_, out, true);
    const auto picture = [&](const QString& stem) {
      return read_image(out + "/aligned/" + stem + ".png").rgb;
    };
    cv::Mat1b mask;
    cv::extractChannel(picture("b/7-mask"), mask, 0);
    QVERIFY(cv::mean(squared_error(picture("a/2"), picture("b/7")), mask)[0] < 0.003);
    QCOMPARE(specimens_in(spec_.folder).paths.size(), kCards);

    write_file(out + "/aligned/a/1.png", "mine");
    ADS_CONTAINS(failure_of([&] { write_aligned_pictures(*runner_, collection_, out, true); }),
                 "a/1.png");
    QCOMPARE(write_aligned_pictures(*runner_, collection_, out, false).size(), 2 * kCards - 1);
    QCOMPARE(read_file(out + "/aligned/a/1.png"), "mine");
    QVERIFY(QFile::exists(out + "/aligned/earlier/b/7.png"));
  }
};

ADS_SUITE(SpecimenChecksTest);

}  // namespace ads::test

#include "specimen_checks_test.moc"
