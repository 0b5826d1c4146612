#include <QJsonArray>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/measure/comparison.h"
#include "core/measure/findings/pixel_difference.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/second_shot.h"
#include "tests/support/suite.h"

namespace ads::test {

// The warp is given, so that only what follows it is tested.
class FindingsTest : public QObject {
  Q_OBJECT

  const cv::Size size_{400, 300};
  const cv::Rect body_{80, 70, 220, 160};
  const cv::Rect lug_{300, 130, 40, 30};
  const cv::Vec3b paint_{170, 110, 60};

  cv::Mat3b plate(bool with_lug = true) const {
    cv::Mat3b picture(size_, cv::Vec3b(90, 120, 150));
    picture(body_) = paint_;
    if (with_lug) picture(lug_) = paint_;
    cv::circle(picture, {130, 120}, 14, {240, 230, 200}, cv::FILLED, cv::LINE_AA);
    return picture;
  }

  Comparison compared(const cv::Mat3b& source, const cv::Mat3b& target, const Warp& warp = {},
                      PoseModel model = PoseModel::affine, double confidence = 0.9) const {
    Alignment alignment;
    alignment.source_from_target = warp;
    alignment.source_mask = Mask(Mask::of_box(body_, size_).pixels(), source.size());
    alignment.confidence = confidence;
    return explain(inputs_of(source, target), alignment, model);
  }

  static double surface_share(const Comparison& result) {
    const Measures& measures = result.measures.object;
    return measures.a_surface.value() / measures.a.value();
  }

 private slots:
  void other_light_is_no_surface_and_no_finding() const {
    for (const int seed : {1, 2, 3, 4}) {
      cv::RNG random(seed);
      const Comparison result = compared(plate(), in_other_light(plate(), random));
      const Measures& measures = result.measures.object;
      QVERIFY(surface_share(result) < 0.1);
      ADS_NEAR(measures.a_light.value() + measures.a_surface.value(), measures.a.value(), 1e-12);
      QVERIFY(measures.worst < 1);
      QVERIFY(result.findings.empty());
    }
  }

  void another_hue_is_surface_however_even() const {
    cv::Mat3b green = plate();
    green(body_) = cv::Vec3b(60, 170, 110);
    QVERIFY(surface_share(compared(plate(), green)) > 0.8);
  }

  void a_rare_plain_place_may_differ_as_much_as_the_rest() const {
    for (const cv::Size size : {cv::Size(60, 60), cv::Size(9, 9)}) {
      PixelDifference difference{cv::Mat1b(size, 40), cv::Mat1b(size, 40), cv::Mat1b(size, 20)};
      difference.contrast(cv::Rect(1, 1, 7, 7)) = 0;
      QVERIFY(cv::norm(strength_of(difference, cv::Mat1b(size, 255), {}), cv::NORM_INF) < 1);
    }
  }

  void a_mark_under_a_shadow_is_found_placed_and_named() const {
    cv::Mat3b marked = plate();
    cv::circle(marked, {270, 95}, 5, {40, 26, 14}, cv::FILLED);
    cv::RNG random(2);
    const Comparison result = compared(plate(), in_other_light(marked, random));
    QCOMPARE(result.findings.size(), 1);
    QCOMPARE(result.findings[0].text, "A dark mark, upper right");
    QVERIFY(result.findings[0].box.contains({270, 95}) && result.findings[0].box.width < 25);
    QCOMPARE(result.measures.object.worst, result.findings[0].strength);
    ADS_CONTAINS(summary(result), "dark mark");
    QCOMPARE(to_json(result, Convention::object)["findings"].toArray().at(0)["kind"], "changed");

    QVERIFY(compared(plate(), marked, {}, PoseModel::affine, 0.2).findings.empty());
  }

  void a_strong_scratch_is_still_a_line() const {
    cv::Mat3b scratched = plate();
    cv::line(scratched, {175, 160}, {205, 142}, {255, 240, 230}, 2, cv::LINE_AA);
    QCOMPARE(compared(plate(), scratched).findings.at(0).text, "A light line, in the middle");
  }

  void parts_beyond_the_mask_are_missing_or_added() const {
    const Finding missing = compared(plate(), plate(false)).findings.at(0);
    QCOMPARE(missing.kind, FindingKind::missing);
    QVERIFY((missing.box & lug_).area() > 0.8 * lug_.area());
    QCOMPARE(compared(plate(false), plate()).findings.at(0).kind, FindingKind::added);
  }

  void a_part_that_the_warp_has_followed_has_moved() const {
    const SplineBasis basis(lattice({80, 70, 225, 175}, {10, 8}));
    std::vector<Point> places = basis.knots();
    for (Point& p : places) p.x += cv::norm(p - Point(130, 120)) < 30 ? 9 : 0;
    const Warp warp{{}, Spline(basis, places)};
    const cv::Mat3b bent = resample(plate(), source_points(warp, {}, size_), cv::Matx22d::eye());
    const Finding finding = compared(plate(), bent, warp).findings.at(0);
    QCOMPARE(finding.kind, FindingKind::moved);
    QVERIFY(finding.box.contains({121, 120}));
  }

  void a_scratch_of_two_pixels_on_twelve_megapixels_counts() const {
    const cv::Mat3b large = resized(plate(), size_ * 10);
    cv::Mat3b scratched = large.clone();
    scratched(cv::Rect(2000, 1800, 80, 2)) = cv::Vec3b(215, 170, 130);
    const Comparison result = compared(large, scratched);
    QCOMPARE(result.findings.size(), 1);
    QVERIFY(result.findings[0].box.contains({2040, 1800}));
  }

  void perspective_is_suggested_and_then_removed() const {
    const Homography tilt{{1, 0.05, 0, 0, 1.1, 0, 0.0008, 0.0004, 1}};
    const Warp warp = tilt.as_warp(bounds_of(size_), {});
    const cv::Mat3b tilted = resample(plate(), source_points(warp, {}, size_), cv::Matx22d::eye());
    const Comparison affine = compared(plate(), tilted, warp);
    QVERIFY(affine.measures.object.d > 0.01);
    QVERIFY(affine.doubts.contains(Doubt::looks_like_perspective));
    for (const double light : {1.0, 0.25}) {
      QVERIFY(!compared(plate(), cv::Mat3b(textured_picture(size_, 1) * light), warp)
                   .doubts.contains(Doubt::looks_like_perspective));
    }

    const Comparison flat = compared(plate(), tilted, warp, PoseModel::perspective);
    QVERIFY(flat.measures.object.d < 0.0005);
    QVERIFY(!flat.doubts.contains(Doubt::looks_like_perspective));
    const Point corner(280, 220);
    QVERIFY(cv::norm(flat.homography.value()(corner) - tilt(corner)) < 0.3);
    QVERIFY(cv::norm(flat.source_from_target(corner) - warp(corner)) < 1e-6);
  }
};

ADS_SUITE(FindingsTest);

}  // namespace ads::test

#include "findings_test.moc"
