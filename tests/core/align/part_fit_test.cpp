#include "core/align/refine/part_fit.h"

#include "core/base/cancel.h"
#include "tests/support/suite.h"

namespace ads::test {

class PartFitTest : public QObject {
  Q_OBJECT

  const cv::Size size_{360, 280};
  const Image blank_{cv::Mat3b(size_, cv::Vec3b::all(90))};
  const Mask object_ = Mask::of_box({40, 40, 280, 200}, size_);

  Cues cues_of(const std::function<Point(Point)>& source_from_target) const {
    std::vector<Match> matches;
    for (const Point& p : lattice({45, 45, 270, 190}, {24, 18}))
      matches.push_back({p, source_from_target(p)});
    return {{blank_, blank_}, {object_, object_}, MatchCandidates::of(matches)};
  }

  // The right half swings down, as a limb would.
  static Point jointed(Point p) { return p + Point(0, 35 + 35 * std::tanh((p.x - 200) / 20)); }

 private slots:
  void a_part_far_from_the_firm_warp_is_reached() {
    const Cues cues = cues_of(jointed);
    const Refined firm = refine_warp({}, cues, {}, {});
    const Warp supple = fit_parts(firm, cues, {}, {});
    const auto worst = [](const Warp& warp) {
      double most = 0;
      for (const Point& p : lattice({60, 60, 240, 120}, {25, 5}))
        most = std::max(most, cv::norm(warp(p) - jointed(p)));
      return most;
    };
    QVERIFY(worst(firm.source_from_target) > 10);
    ADS_NEAR(worst(supple), 0, 4);
  }

  void matches_that_cross_make_no_fold() {
    for (const int seed : {1, 2, 3}) {
      cv::RNG random(seed);
      const Cues cues = cues_of([&](Point p) {
        const bool swapped = std::abs(p.x - 180) < 60 && p.y > 140;
        return Point(swapped ? 360 - p.x : p.x, p.y) +
               Point{random.gaussian(12), random.gaussian(12)};
      });
      const Warp warp = fit_parts({}, cues, {}, {});
      const double least = least_area_ratio(warp, lattice(bounds_of(size_), {180, 140}));
      QVERIFY(least > 0);
      QVERIFY(least < 0.3);
    }
  }

  void like_objects_keep_the_warp_of_their_edges() {
    const Cues cues = cues_of(jointed);
    const auto moved = [&](double agreement) {
      return fit_parts({{}, agreement}, cues, {}, {})({280, 120}).y - 120;
    };
    ADS_NEAR(moved(0), 70, 2);
    ADS_NEAR(moved(PartFitOptions().like_agreement), 35, 2);
    QCOMPARE(moved(0.6), 0.0);
  }

  void without_matches_the_warp_stays() {
    const Affine pose = about({180, 140}, rotation(10));
    const Warp warp = fit_parts({{pose}}, {{blank_, blank_}, {object_, {}}, {}}, {}, {});
    ADS_NEAR(cv::norm(warp({100, 100}) - pose({100, 100})), 0, 1e-3);
  }

  void it_can_be_stopped() {
    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled, fit_parts({}, cues_of(jointed), {}, stop.get_token()));
  }
};

ADS_SUITE(PartFitTest);

}  // namespace ads::test

#include "part_fit_test.moc"
