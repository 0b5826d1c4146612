#include "core/analysis/atlas/shape_collection.h"

#include <QTemporaryDir>

#include "core/analysis/atlas/collection_files.h"
#include "core/analysis/atlas/mean_object.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/pipeline/pipeline.h"
#include "core/run/scores.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

class ShapeCollectionTest : public QObject {
  Q_OBJECT

  static constexpr int kCards = 6;
  QTemporaryDir scratch_;
  Card card_;
  CountingEngine engine_;
  CollectionSpec spec_{scratch_.filePath("cards"), {"classical"}};
  OwnRunner runner_{engine_};
  ShapeCollection collection_;

  static double widening(int i) { return 0.9 + 0.04 * i; }
  static Affine pose(int i) { return Card::placed(i, widening(i)); }
  static QString name(int i) { return QString(i < 3 ? "a/%1.png" : "b/%1.png").arg(i); }
  QString path(const QString& image) const { return spec_.folder + '/' + image; }

  static std::vector<Point> marks(int i) {
    return {pose(i)({90, 80}), pose(i)({220, 95}), pose(i)({150, 165})};
  }

 private slots:
  void initTestCase() {
    for (int i = 0; i < kCards; ++i) card_.write(path(name(i)), pose(i));
    Card(2).write(path("stray.png"), {});
    write_file(path("torn.png"), read_file(path(name(0))).left(200));
    collection_ = make_collection(*runner_, spec_);
  }

  void the_first_component_is_the_true_shape_and_sizes_are_the_true_ones() const {
    QCOMPARE(collection_.groups(), (QStringList{"a", "b"}));
    QVERIFY(collection_.components.at(0).share > 0.97);
    std::vector<double> truth;
    std::vector<double> scores;
    for (int i = 0; i < kCards; ++i) {
      const Specimen& specimen = collection_.specimens[i];
      truth.push_back(widening(i));
      scores.push_back(specimen.scores.at(0));
      ADS_NEAR(specimen.size / collection_.specimens[0].size,
               pose(i).mean_scale() / pose(0).mean_scale(), 0.05);
      QVERIFY(specimen.appearance_distance < 0.004);
    }
    QVERIFY(std::abs(correlation(truth, scores).value()) > 0.999);
    // The mean is no one specimen, and lies between the middle two.
    ADS_NEAR(collection_.specimens[2].shape_distance, collection_.specimens[3].shape_distance,
             0.002);
  }

  void what_does_not_belong_is_set_aside_with_its_reason() const {
    QCOMPARE(collection_tally(collection_), "6 specimens in 2 groups; 2 set aside.");
    ADS_CONTAINS(collection_.specimens[kCards].fit.message, "same kind of object");
    ADS_CONTAINS(collection_.specimens[kCards + 1].fit.message, "torn.png");
    const QStringList lines =
        QString(specimens_csv(collection_, scales_of(collection_, {}, 0.5))).split('\n');
    QVERIFY(lines[0].startsWith(
        "image,group,reliable,message,size,shape_distance,appearance_distance,pc1,pc2,"));
    ADS_NEAR(lines[1].section(',', 4, 4).toDouble(), collection_.specimens[0].size / 2, 1e-4);
    QVERIFY(lines[1 + kCards].startsWith("stray.png,,false,"));
    QCOMPARE(lines[1 + kCards].count(','), lines[0].count(','));
  }

  void a_specimen_opens_against_the_template_without_an_engine_and_groups_are_compared() {
    const auto run = [&](const PairSpec& pair) {
      return runner_->pipeline.run(pair, only(engine_));
    };
    engine_.take_count();
    const auto specimen = run(pair_of(collection_.list(), 0, spec_.method));
    QCOMPARE(engine_.take_count(), 0);
    ADS_NEAR(specimen->measures.object.d_full.value(), collection_.specimens[0].shape_distance,
             0.002);
    QVERIFY(specimen->measures.object.a.value() < 0.005);
    const Pose groups = run(mean_against_mean(collection_, {"a", "b"}))->measures.object.pose;
    ADS_NEAR(groups.sx / groups.sy, widening(4) / widening(1), 0.01);
  }

  void appearance_is_measured_on_the_images_own_pixels() const {
    const Specimen& first = collection_.specimens[0];
    const Atlas& atlas = *collection_.atlas;
    const cv::Mat3b own = atlas.normalised(read_image(path(name(0))), first.fit.places);
    QCOMPARE(first.appearance_distance, cv::mean(squared_error(own, collection_.mean_picture),
                                                 atlas.mask().at_image_size())[0]);
  }

  void a_collection_that_has_grown_is_the_same_as_one_run_afresh() {
    const CollectionSpec spec{scratch_.filePath("growing"), spec_.method};
    const auto table = [&](const Runner& runner) {
      const ShapeCollection made = make_collection(runner, spec);
      return specimens_csv(made, scales_of(made, {}));
    };
    for (int i = 0; i < 8; ++i) {
      card_.write(spec.folder + '/' + name(i), pose(i));
      if (i == 4) table(*runner_);
    }
    QCOMPARE(table(*runner_), table(plain_runner(engine_)));
  }

  void a_template_keeps_old_rows_as_they_were_and_aligns_only_what_is_new() {
    write_file(scratch_.filePath("saved.ads-template"), template_file(collection_));
    CollectionSpec spec = spec_;
    spec.model = read_template(scratch_.filePath("saved.ads-template"));
    card_.write(path("z.png"), pose(7));
    engine_.take_count();
    const ShapeCollection grown = make_collection(*runner_, spec);
    QVERIFY(QFile::remove(path("z.png")));
    QCOMPARE(engine_.take_count(), 1);
    QCOMPARE(grown.warnings, collection_.warnings);
    QVERIFY(specimens_csv(grown, scales_of(grown, {}))
                .startsWith(specimens_csv(collection_, scales_of(collection_, {}))));
    const auto score = [&](size_t i) { return grown.specimens[i].scores.at(0); };
    ADS_NEAR((score(kCards + 2) - score(0)) / (score(5) - score(0)),
             std::log(widening(7) / widening(0)) / std::log(widening(5) / widening(0)), 0.05);

    spec.method.assumptions.no_mirror = true;
    ADS_CONTAINS(make_collection(*runner_, spec).warnings.join(' '),
                 "another release, model or method");
  }

  void a_template_of_version_1_opens_and_a_damaged_one_is_named() {
    const QString stored = project_path("tests/reference/version-1/template.ads-template");
    CollectionSpec spec = spec_;
    spec.model = read_template(stored);
    const ShapeCollection against = make_collection(*runner_, spec);
    QCOMPARE(against.members().size(), size_t{kCards});
    ADS_NEAR(against.specimens[0].shape_distance, 0.02295, 0.0005);

    const QByteArray bytes = read_file(stored);
    const auto failure = [&](const QByteArray& text) {
      write_file(scratch_.filePath("bad.ads-template"), text);
      return failure_of([&] { read_template(scratch_.filePath("bad.ads-template")); });
    };
    ADS_CONTAINS(failure(bytes.left(bytes.size() / 2)), "cut short");
    ADS_CONTAINS(failure(QByteArray(bytes).replace("\"version\":1", "\"version\":2")), "newer ads");
    ADS_CONTAINS(failure(QByteArray(bytes).replace("\"weights\":[", "\"weights\":[0,")),
                 "“weights”");
  }

  void the_mean_bends_and_varies_most_at_its_rim() const {
    const auto proportion = [&](double deviations) {
      return bent_mean(collection_, 0, deviations).mask.box().size().aspectRatio();
    };
    QVERIFY(std::abs(std::log(proportion(1) / proportion(-1))) > 0.1);
    const cv::Mat1f map = variation_maps(collection_).shape;
    const Point middle = mean_object(collection_).mask.centroid();
    QVERIFY(map(middle) < 0.2 * cv::norm(map, cv::NORM_INF));
    QCOMPARE(map(0, 0), 0);
  }

  void landmarks_are_carried_and_corrections_stand() const {
    LandmarkSet set{{{name(1), marks(1)}}};
    set.examples[0].points.emplace_back(NAN, NAN);
    set.correct({name(4), collection_.specimens[4].sha256, 2, 4, {1, 1}});
    set.correct({name(4), collection_.specimens[4].sha256, 2, 4, {12, 34}});
    set.correct({"renamed.png", collection_.specimens[5].sha256, 3, 4, pose(5)({120, 110})});
    set.correct({name(3), "another image's", 0, 4, {9, 9}});
    const PropagatedLandmarks carried = propagate_landmarks(*runner_, collection_, set);
    for (const int i : {0, 2, 3}) {
      for (size_t k = 0; k < 3; ++k) {
        QVERIFY(cv::norm(carried.by_specimen[i][k].place - marks(i)[k]) < 0.5);
        QVERIFY(!carried.by_specimen[i][k].doubtful());
      }
      // The example lacks it, and a correction shows it.
      ADS_NEAR(cv::norm(carried.by_specimen[i][3].place - pose(i)({120, 110})), 0, 0.5);
    }
    QVERIFY(propagate_landmarks(*runner_, collection_, {set.examples}, carried.links)
                .by_specimen[0][3]
                .missing());
    QCOMPARE(carried.by_specimen[1][0].place, marks(1)[0]);
    QCOMPARE(carried.by_specimen[4][2].place, Point(12, 34));
    QCOMPARE(carried.by_specimen[5][3].place, pose(5)({120, 110}));
    QVERIFY(carried.by_specimen[kCards][0].missing());
    ADS_CONTAINS(carried.warnings.join(' '), "are not used");
    ADS_CONTAINS(failure_of([&] {
                   propagate_landmarks(*runner_, collection_, {{{"stray.png", marks(0)}}});
                 }),
                 "cannot be carried");
  }

  void an_example_follows_its_image_through_a_change_of_name() const {
    LandmarkSet set{{{name(1), marks(1)}}, {}, {{name(1), {}, 0.5, "first"}, {name(2), {}, 0.25}}};
    SpecimenIndex(collection_).tie_to_content(set);
    // As if the image had had another's name then.
    set.examples[0].image = set.labels[0].image = name(3);
    const PropagatedLandmarks carried = propagate_landmarks(*runner_, collection_, set);
    QCOMPARE(carried.by_specimen[1][0].place, marks(1)[0]);
    QVERIFY(cv::norm(carried.by_specimen[3][0].place - marks(3)[0]) < 0.5);
    QCOMPARE(scales_of(collection_, set)[1], 0.5);
    QCOMPARE(path_now(spec_.folder, set.examples[0].image, set.examples[0].sha256), path(name(1)));
    set.examples[0].sha256 = "another image's";
    ADS_CONTAINS(failure_of([&] { propagate_landmarks(*runner_, collection_, set); }),
                 "changed or gone");
  }

  void a_correction_holds_only_for_the_landmark_that_it_was_made_for() const {
    const auto after_loading = [&](const LandmarkExample& example) {
      LandmarkSet set{{{name(1), marks(1)}}};
      set.correct({name(4), collection_.specimens[4].sha256, 0, 3, {12, 34}});
      set.correct({name(4), collection_.specimens[4].sha256, 2, 3, {56, 78}});
      set.retire_examples();
      set.examples = {example};
      return propagate_landmarks(*runner_, collection_, set);
    };
    const PropagatedLandmarks same = after_loading({name(2), marks(2)});
    QCOMPARE(same.by_specimen[4][0].place, Point(12, 34));
    QCOMPARE(same.warnings, QStringList());
    const PropagatedLandmarks other =
        after_loading({name(1), {marks(1)[1], marks(1)[0], marks(1)[2]}});
    QVERIFY(cv::norm(other.by_specimen[4][0].place - marks(4)[1]) < 0.5);
    QCOMPARE(other.by_specimen[4][2].place, Point(56, 78));
    ADS_CONTAINS(other.warnings.join(' '), "another scheme of landmarks: 1.");
  }

  void examples_of_two_schemes_are_not_averaged() const {
    const auto four = [](int i) {
      return std::vector{marks(i)[0], marks(i)[1], marks(i)[2], pose(i)({230, 170})};
    };
    LandmarkSet set{
        {{name(0), {four(0)[3], four(0)[0], four(0)[1], four(0)[2]}}, {name(1), four(1)}}};
    ADS_CONTAINS(failure_of([&] { propagate_landmarks(*runner_, collection_, set); }),
                 "another order");
    set.examples.push_back({name(2), four(2)});
    const PropagatedLandmarks carried = propagate_landmarks(*runner_, collection_, set);
    ADS_CONTAINS(carried.warnings.join(' '), "“a/0.png” do not suit");
    QVERIFY(cv::norm(carried.by_specimen[0][0].place - marks(0)[0]) < 0.5);

    // The same shape elsewhere is a person's work on something else, and stands.
    set.examples[0].points = four(0);
    for (Point& p : set.examples[0].points) p.x -= 60;
    const PropagatedLandmarks beside = propagate_landmarks(*runner_, collection_, set);
    ADS_CONTAINS(beside.warnings.join(' '), "fall elsewhere");
    QCOMPARE(beside.by_specimen[0][0].place, set.examples[0].points[0]);
    QVERIFY(cv::norm(beside.by_specimen[3][0].place - marks(3)[0]) < 0.5);
  }

  void imported_points_that_lie_off_the_object_are_refused() const {
    const auto failure = [&](const std::vector<Point>& points) {
      return failure_of(
          [&] { propagate_landmarks(*runner_, collection_, {{{name(1), points, {}, true}}}); });
    };
    QCOMPARE(failure(marks(1)), "");
    ADS_CONTAINS(failure({{-30, 100}, {-30, 200}, {100, 100}}), "do not suit its object");
  }

  void a_scale_is_lent_only_to_images_of_its_size_and_a_file_has_one_unit() const {
    const LandmarkSet set{{{name(1), marks(1)}}, {}, {{name(1), {}, 0.5, "first"}}};
    const PropagatedLandmarks carried = propagate_landmarks(*runner_, collection_, set);
    const auto tps_of = [&](const ShapeCollection& collection) {
      return landmarks_tps(collection, carried, set, scales_of(collection, set));
    };
    QCOMPARE(scales_of(collection_, set)[0], 0.5);
    ADS_CONTAINS(scale_warnings(collection_, set).join(' '), "“a/0.png” and 4 more is borrowed");
    QVERIFY(tps_of(collection_).contains("IMAGE=a/1.png\r\nID=first\r\nSCALE=0.5\r\n"));
    ShapeCollection mixed = collection_;
    mixed.specimens[2].fit.image *= 2;
    QVERIFY(!scales_of(mixed, set)[2]);
    ADS_CONTAINS(scale_warnings(mixed, set).join(' '), "no scale for “a/2.png”");
    QVERIFY(!tps_of(mixed).contains("SCALE"));
  }

  void a_hidden_landmark_is_doubtful() {
    cv::Mat3b covered = card_.picture().clone();
    covered(cv::Rect(72, 62, 36, 36)) = cv::Vec3b(120, 120, 120);
    card_.write(path("b/covered.png"), pose(2), covered);
    const ShapeCollection grown = make_collection(*runner_, spec_);
    const auto landmarks =
        propagate_landmarks(*runner_, grown, {{{name(1), marks(1)}}}).by_specimen[kCards];
    QVERIFY(landmarks[0].doubtful());
    QVERIFY(!landmarks[1].doubtful());
  }

  void a_stopped_run_goes_on_where_it_stopped_and_ends_the_same() {
    QVERIFY(QFile::remove(path("b/covered.png")));
    OwnRunner runner(engine_);
    const std::stop_source stop;
    runner->progress = {stop.get_token(), [&](const QString& step, size_t done, size_t) {
                          if (step == "Aligning" && done == 3) stop.request_stop();
                        }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, make_collection(*runner, spec_));
    runner->progress = {};
    engine_.take_count();
    const ShapeCollection resumed = make_collection(*runner, spec_);
    QVERIFY(engine_.take_count() <= kCards + 1 - 3);
    QCOMPARE(resumed.mean_shape, collection_.mean_shape);
  }

  void a_region_narrows_what_is_measured() {
    CollectionSpec spec = spec_;
    LandmarkSet set{{{name(1), marks(1)}}};
    spec.region = region_within_landmarks(spec.folder, set, {});
    const ShapeCollection narrow = make_collection(*runner_, spec);
    QVERIFY(narrow.specimens[0].size < 0.7 * collection_.specimens[0].size);
    set.examples[0].points.pop_back();
    ADS_CONTAINS(failure_of([&] { region_within_landmarks(spec.folder, set, {}); }),
                 "enclose too little");
  }
};

ADS_SUITE(ShapeCollectionTest);

}  // namespace ads::test

#include "shape_collection_test.moc"
