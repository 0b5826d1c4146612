#include "core/evaluate/trial.h"

#include "core/base/sampling.h"
#include "core/evaluate/reliability.h"
#include "core/evaluate/steadiness.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/suite.h"

namespace ads::test {

class TrialTest : public QObject {
  Q_OBJECT

  const Trial trial_{
      {{.image = {textured_picture({200, 100}, 1)}}, {.image = {textured_picture({120, 100}, 2)}}},
      {.source = "a",
       .target = "b",
       .source_points = {{9.5, 9.5}, {49.5, 9.5}, {20, 20}, {NAN, NAN}, {9.5, 39.5}, {49.5, 39.5}},
       .target_points = {{59.5, 9.5}, {79.5, 9.5}, {70, 20}, {60, 10}, {59.5, 69.5}, {79.5, 69.5}},
       .true_source_box = cv::Rect2d(5, 5, 50, 40),
       .true_target_box = cv::Rect2d(55, 5, 30, 70)}};

  // What reaches the engine.
  struct Seen {
    Image source;
    Image target;
    Guidance guidance;
  };

  static Seen seen(const Trial& trial, TruthGiven given) {
    Seen seen;
    ScriptedEngine engine(
        [&](const Image& source, const Image& target, const Guidance& guidance, const Control&) {
          seen = {source, target, guidance};
          return Estimate{Warp()};
        });
    run_trial(plain_runner(engine), trial, given);
    return seen;
  }

  static PairResult scored(int right_of_ten, double confidence) {
    PairResult result{.ok = true, .reliable = confidence >= 0.5, .confidence = confidence};
    std::vector<float> errors(10, 50);
    std::fill_n(errors.begin(), right_of_ten, 0);
    result.keypoints = {{{errors, errors, errors}}, 100, 100};
    return result;
  }

 private slots:
  void truth_reaches_the_engine_only_when_given() {
    const Guidance plain = seen(trial_, {}).guidance;
    QVERIFY(!plain.source_mask && !plain.source_box && !plain.target_box);
    const Guidance boxed = seen(trial_, {.boxes = true}).guidance;
    QVERIFY(!(boxed.source_mask.value().box() & boxed.source_box.value()).empty());
    QCOMPARE(boxed.source_box, trial_.truth.true_source_box);
    QCOMPARE(boxed.target_box, trial_.truth.true_target_box);
    const Guidance masked = seen(trial_, {.hull = true}).guidance;
    QVERIFY(!masked.source_box && !masked.target_box);
    QCOMPARE(masked.source_mask.value().box(), cv::Rect2d(9.5, 9.5, 40, 30));
    QCOMPARE(cv::countNonZero(masked.source_mask->at_image_size()), 40 * 30);
  }

  void the_truth_follows_the_images() {
    const Seen plain = seen(trial_, {});
    const Seen shifted = seen(altered(trial_, Retrial::moved), {true, true});
    QCOMPARE(shifted.source.size(), plain.source.size());
    QCOMPARE(cv::norm(shifted.source.rgb.colRange(1, 200), plain.source.rgb.colRange(0, 199)), 0);
    QCOMPARE(cv::norm(shifted.target.rgb.rowRange(1, 100), plain.target.rgb.rowRange(0, 99)), 0);
    QCOMPARE(shifted.guidance.source_mask.value().box().x, 10.5);
    QCOMPARE(shifted.guidance.target_box.value().y, 6.0);

    const Seen swapped = seen(altered(trial_, Retrial::swapped), {true, true});
    QCOMPARE(cv::norm(swapped.source.rgb, plain.target.rgb), 0);
    QCOMPARE(swapped.guidance.source_mask.value().box(), cv::Rect2d(59.5, 9.5, 20, 60));
    QCOMPARE(swapped.guidance.target_box, trial_.truth.true_source_box);

    const Seen saved = seen(altered(trial_, Retrial::saved_again), {});
    for (const double decibels : {cv::PSNR(saved.source.rgb, plain.source.rgb),
                                  cv::PSNR(saved.target.rgb, plain.target.rgb)}) {
      QVERIFY2(decibels > 20 && decibels < 60, qPrintable(QString::number(decibels)));
    }
  }

  void keypoints_have_a_shape_of_their_own() {
    const std::vector<Point> square{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const auto shape = [&](const std::vector<Point>& in_target) {
      return keypoint_shape(square, in_target).value();
    };
    const KeypointShape oblong = shape({{-12, 8}, {12, 8}, {12, -8}, {-12, -8}});  // And mirrored.
    ADS_NEAR(oblong.d, 0, 1e-12);
    ADS_NEAR(oblong.d_full, std::hypot(2, 2) / (2 * std::hypot(12, 8)), 1e-12);
    // No affine has any part of a trapezium's taper.
    ADS_NEAR(shape({{13, 10}, {-13, 10}, {-7, -10}, {7, -10}}).d, 3 / (2 * std::sqrt(209)), 1e-12);
    QVERIFY(!keypoint_shape(square, {{0, 0}, {1, 0}, {0, 1}, {NAN, NAN}}));
  }

  void doubt_is_held_against_pck() {
    const Reliability found =
        reliability_of({scored(2, 0.92), scored(3, 0.94), scored(5, 0.96), scored(7, 0.98),
                        scored(10, 0.1), scored(0, 0.1), failed_result(""), std::nullopt},
                       PckLength::box);
    QCOMPARE(found.wrong_among_reliable.share(), 0.25);
    QCOMPARE(found.reliable_among_right.share(), 0.5);
    QCOMPARE(found.curve.size(), 2U);
    ADS_NEAR(found.curve[1].mean_confidence, 0.95, 1e-12);
    QCOMPARE(found.curve[1].good.share(), 0.5);
    ADS_NEAR(found.calibration_error.value(), (2 * 0.4 + 4 * 0.45) / 6, 1e-12);
  }

  void steadiness_is_the_ninth_decile_over_reliable_pairs() {
    const auto measures = [](double s, double d) {
      return MeasuresByConvention{{.pose = {.s = s}, .d = d}, {}};
    };
    PairResults results;
    for (int i = 0; i <= 11; ++i) {
      const double d = 0.01 * (i + 1);
      results.emplace_back(PairResult{.ok = true, .reliable = i <= 10, .measures = measures(2, d)});
      results.back()->retrials = {
          {Retrial::moved, i > 0, measures(2 + 0.02 * i, d * (1 - 0.05 * i))},
          {Retrial::swapped, true, measures(0.51, 2 * d)}};
    }
    const Steadiness shifted = steadiness_of(results, {Retrial::moved}, Convention::object);
    QCOMPARE(std::pair(shifted.retrials, shifted.still_reliable), std::pair(11, 10));
    ADS_NEAR(shifted.s_change.value(), 0.09, 1e-12);
    ADS_NEAR(shifted.d_change.value(), 0.45, 1e-12);
    const Steadiness swapped = steadiness_of(results, {Retrial::swapped}, Convention::object);
    ADS_NEAR(swapped.s_change.value(), 0.02, 1e-12);
    ADS_NEAR(swapped.d_correlation.value(), 1, 1e-12);
  }

  void a_sample_is_even() {
    QCOMPARE(evenly_spaced(std::vector<size_t>{10, 11, 12, 13, 14, 15, 16, 17, 18}, 3),
             (std::vector<size_t>{11, 14, 17}));
    QCOMPARE(evenly_spaced(std::vector<size_t>{4, 7}, 5), (std::vector<size_t>{4, 7}));
  }
};

ADS_SUITE(TrialTest);

}  // namespace ads::test

#include "trial_test.moc"
