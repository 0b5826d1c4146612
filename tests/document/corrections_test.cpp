#include "core/correct/landmark_fit.h"
#include "tests/figure/known_pair.h"
#include "tests/support/suite.h"

namespace ads::test {

class CorrectionsTest : public QObject {
  Q_OBJECT

  const cv::Rect2d object_{80, 70, 170, 110};
  const std::vector<Point> probes_ = lattice({100, 80, 140, 100}, {6, 5});

  double furthest_apart(const Warp& a, const Warp& b) const {
    double furthest = 0;
    for (const Point& p : probes_) furthest = std::max(furthest, cv::norm(a(p) - b(p)));
    return furthest;
  }

 private slots:
  void the_warp_passes_through_every_landmark() {
    for (int seed = 0; seed < 200; ++seed) {
      cv::RNG random(seed);
      std::vector<Landmark> landmarks(1 + seed % 8);
      const double noise = seed % 3 == 0 ? 80 : 6;
      for (auto& [source, target] : landmarks) {
        target = {random.uniform(60.0, 260.0), random.uniform(40.0, 200.0)};
        source = known_warp()(target) + Point(random.gaussian(noise), random.gaussian(noise));
      }
      const Warp warp = warp_through(landmarks, known_warp(), object_, seed % 2 == 0);
      for (const auto& [source, target] : landmarks) {
        QVERIFY2(cv::norm(warp(target) - source) < 1e-3, qPrintable(QString("seed %1").arg(seed)));
      }
    }
  }

  void a_landmark_that_agrees_changes_nothing() {
    const Point p(190, 100);
    ADS_NEAR(furthest_apart(warp_through({{known_warp()(p), p}}, known_warp(), object_, false),
                            known_warp()),
             0, 1e-6);
  }

  void a_small_correction_stays_local() {
    const std::vector<Point> knots = lattice(object_, {7, 5});
    const Warp found{{}, Spline(SplineBasis(knots), knots)};
    const Warp warp = warp_through({{{240, 100}, {240, 115}}}, found, object_, false);
    QVERIFY(cv::norm(warp({225, 115}) - Point(225, 115)) > 8);
    ADS_NEAR(cv::norm(warp({100, 130}) - Point(100, 130)), 0, 0.5);
  }

  void landmarks_overrule_a_wrong_pose() {
    for (const double hand : {1, -1}) {
      const Warp truth{about({160, 120}, rotation(140) * scaling(0.8 * hand, 0.9))};
      std::vector<Landmark> landmarks;
      for (const Point p : {Point(100, 90), Point(240, 110), Point(160, 180)}) {
        landmarks.push_back({truth(p), p});
      }
      ADS_NEAR(furthest_apart(warp_through(landmarks, known_warp(), object_, false), truth), 0, 2);
    }
  }

  void degenerate_landmarks_give_finite_measures() {
    const auto [inputs, found] = known_pair();
    const std::vector<std::vector<Landmark>> cases{
        {{{10, 10}, {100, 100}}, {{300, 200}, {100, 100}}},
        {{{150, 120}, {20, 20}}, {{150, 120}, {300, 200}}, {{150, 120}, {20, 200}}},
        {{{10, 10}, {100, 100}}, {{300, 200}, {101, 100}}},
        {{{100, 100}, {50, 50}}, {{150, 100}, {100, 100}}, {{200, 100}, {150, 150}}}};
    for (const std::vector<Landmark>& landmarks : cases) {
      const Comparison result = explain(inputs, with_landmarks(found, landmarks));
      for (const Measure measure : kMeasures) {
        QVERIFY(std::isfinite(value_of(result.measures.object, measure).value_or(0)));
      }
    }
  }

  void landmarks_that_overrule_the_warp_warn_until_they_can_show_shape() {
    const Alignment found = known_pair().second;
    const auto warns = [&](const std::vector<Landmark>& landmarks) {
      return with_landmarks(found, landmarks).doubts.contains(Doubt::few_landmarks);
    };
    std::vector<Landmark> agreeing;
    std::vector<Landmark> overruling;
    for (const Point& p : lattice({110, 90, 110, 80}, {2, 2})) {
      agreeing.push_back({known_warp()(p), p});
      overruling.push_back({known_warp()(p) + Point(120, 0), p});
      QVERIFY(!warns(agreeing));
      QCOMPARE(warns(overruling), overruling.size() < 4);
    }
    overruling.back() = overruling.front();
    QVERIFY(warns(overruling));
  }

  void crossed_landmarks_are_not_called_reliable() {
    const auto [inputs, found] = known_pair();
    Corrections crossed;
    for (const Point& p : lattice({110, 90, 110, 80}, {2, 2}))
      crossed.landmarks.push_back({known_warp()(p), p});
    crossed.landmarks.push_back({known_warp()({150, 130}), {180, 130}});
    crossed.landmarks.push_back({known_warp()({180, 130}), {150, 130}});
    QVERIFY(explain(inputs, with_landmarks(found, crossed.landmarks))
                .doubts.contains(Doubt::folded_warp));
  }

  void the_mask_is_never_left_empty_and_starts_afresh_where_none_was_found() {
    const Alignment found = known_pair().second;
    const cv::Mat1b before = found.source_mask.pixels().clone();
    const Alignment erased = painted(found, {.strokes = {{{{160, 120}}, 400, false}}});
    QCOMPARE(erased.source_mask.box(), bounds_of({320, 240}));
    QVERIFY(erased.corrected && erased.doubts.contains(Doubt::no_object_found));
    QCOMPARE(cv::norm(found.source_mask.pixels(), before), 0);

    const Alignment restored = painted(erased, {.strokes = {{{{100, 100}, {140, 100}}, 10, true}}});
    ADS_NEAR(restored.source_mask.box().width, 60, 3);
    ADS_NEAR(cv::norm(restored.source_mask.centroid() - Point(120, 100)), 0, 0.5);
    QVERIFY(restored.doubts.empty());
    QCOMPARE(erased.mask_origin, MaskOrigin::whole_image);
    QCOMPARE(restored.mask_origin, MaskOrigin::painted);
  }
};

ADS_SUITE(CorrectionsTest);

}  // namespace ads::test

#include "corrections_test.moc"
