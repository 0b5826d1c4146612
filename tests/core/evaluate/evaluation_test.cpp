#include "core/evaluate/evaluation.h"

#include "core/analysis/search/search.h"
#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class EvaluationTest : public QObject {
  Q_OBJECT

  static Comparison shifted_by(double pixels) {
    const cv::Mat3b picture = textured_picture({200, 100}, 1);
    ScriptedEngine engine([&](auto&&...) { return Estimate{Warp{translation({pixels, 0})}}; });
    return compare(engine, inputs_of(picture, picture));
  }

  // Scoring "no alignment" needs only the images' sizes.
  static PairResults unaligned_results(const PairList& list) {
    std::map<QString, Image> images;
    const auto input = [&](const QString& name) {
      if (!images.contains(name)) images[name] = read_image(list.locate(name));
      return Input{name, images[name]};
    };
    PairResults results;
    for (const PairRow& row : list.rows) {
      Comparison comparison;
      comparison.inputs = {input(row.source), input(row.target)};
      results.emplace_back(result_of(comparison, list, results.size()));
    }
    return results;
  }

 private slots:
  void pck_leaves_out_missing_points() {
    const Point missing(NAN, NAN);
    const auto errors = keypoint_errors(shifted_by(10), {{20, 20}, {70, 30}, missing, {40, 25}},
                                        {{10, 20}, {66, 30}, {5, 5}, missing});
    QCOMPARE(errors.value().box_length, 50.0);
    QCOMPARE(errors->pck(Stage::deformed, 0.1), 0.5);
    QCOMPARE(errors->pck(Stage::deformed, 0.1, PckLength::image), 1.0);
    QCOMPARE(errors->pck(Stage::unaligned, 0.05), 0.0);
  }

  void mask_transfer_warps_the_source_outline() {
    const auto square = [](double x) {
      return std::vector<Point>{{x, 9.5}, {x + 40, 9.5}, {x + 40, 49.5}, {x, 49.5}};
    };
    const ByStage<double> iou = mask_transfer(shifted_by(10), square(29.5), square(19.5)).value();
    QCOMPARE(iou[Stage::deformed], 1.0);
    QCOMPARE(iou[Stage::unaligned], 0.6);
  }

  void correlation_is_pearsons() {
    ADS_NEAR(correlation({1, 2, 3, 4}, {1, 3, 2, 4}).value(), 0.8, 1e-12);
    QVERIFY(!correlation({1, 2, 3}, {0.1, 0.1, 0.1}));
  }

  void unreliable_and_failed_matches_rank_last() {
    const auto match = [](double d, bool reliable) {
      return PairResult{.ok = true, .reliable = reliable, .measures = {{.pose = {}, .d = d}, {}}};
    };
    const std::vector order{match(0.1, true), match(0.2, true), match(0, false), failed_result("")};
    for (size_t i = 0; i + 1 < order.size(); ++i) {
      QVERIFY(ranks_before(order[i], order[i + 1], Difference::shape, Convention::object));
      QVERIFY(!ranks_before(order[i + 1], order[i], Difference::shape, Convention::object));
    }
    ADS_NEAR(distance({.pose = {.theta = -90, .t = 0.5}}, Difference::pose).value(),
             std::hypot(CV_PI / 2, 1), 1e-12);
  }

  void willow_without_alignment_has_its_known_scores() {
    ADS_NEED(has_data(), "the public data");
    for (const char* path : {"pf-willow/test_pairs_pf.csv", "pf-willow/PF-dataset", "pf-willow"}) {
      const PairList list = open_pair_list(data_path(path));
      const PairResults results = unaligned_results(list);
      const std::vector<ClassScore> loose = pck_by_class(list, results, 0.1, PckLength::box);
      QCOMPARE(loose.size(), 11U);
      QCOMPARE(loose[0].pairs, 900);
      ADS_NEAR(loose[0].mean[Stage::unaligned], 0.270, 0.0005);
      ADS_NEAR(pck_by_class(list, results, 0.05, PckLength::box)[0].mean[Stage::unaligned], 0.122,
               0.0005);
    }
  }
};

ADS_SUITE(EvaluationTest);

}  // namespace ads::test

#include "evaluation_test.moc"
