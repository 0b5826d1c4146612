#include "core/analysis/atlas/example_check.h"

#include <opencv2/imgproc.hpp>

#include "core/geometry/warp.h"
#include "tests/support/suite.h"

namespace ads::test {

// A slab in the middle of its picture, so that its outline cannot tell up from down. Its landmarks
// are dots.
class ExampleCheckTest : public QObject {
  Q_OBJECT

  static constexpr int kHeight = 300;
  const std::vector<std::vector<Point>> outlines_{{{50, 40}, {350, 40}, {350, 260}, {50, 260}}};
  const std::vector<Point> dots_{{80, 70},   {150, 95},  {260, 60},  {320, 120},
                                 {110, 170}, {205, 190}, {290, 215}, {180, 125}};
  ImageFile file_;

  std::vector<Point> moved(const Affine& given_from_meant) const {
    std::vector<Point> points = dots_;
    std::ranges::transform(points, points.begin(), given_from_meant);
    return points;
  }

  QString fault(const Affine& given_from_meant, std::optional<double> scale = {}) const {
    return check_example(file_, moved(given_from_meant), outlines_, scale).fault;
  }

 private slots:
  void init() {
    cv::Mat3b rgb(kHeight, 400, cv::Vec3b::all(250));
    rgb(cv::Rect(50, 40, 300, 220)) = cv::Vec3b::all(180);
    for (const Point& dot : dots_) cv::circle(rgb, dot, 3, {}, cv::FILLED, cv::LINE_AA);
    file_ = {{rgb}};
  }

  void right_points_pass_whether_or_not_they_mark_anything() const {
    QCOMPARE(fault({}), "");
    QCOMPARE(fault(translation({1.5, -1})), "");
    const std::vector<Point> plain{{90, 120},  {130, 130}, {200, 70}, {240, 140},
                                   {300, 170}, {150, 230}, {NAN, NAN}};
    QCOMPARE(check_example(file_, plain, outlines_, {}).fault, "");
    QCOMPARE(check_example(file_, plain, {}, {}).fault, "");
  }

  void each_misreading_is_given_its_cause() const {
    const Affine flip = translation({0, kHeight}) * scaling(1, -1);
    ADS_CONTAINS(fault(flip), "count y down from the top");
    ADS_CONTAINS(check_example(file_, moved(flip), {}, {}).fault, "count y down from the top");
    ADS_CONTAINS(fault(translation({-20, 85})), "shifted");
    ADS_CONTAINS(fault(about({0, kHeight}, scaling(0.5, 0.5))), "another resolution");
    ADS_CONTAINS(fault(about({0, kHeight}, scaling(0.25, 0.25)), 0.25), "units of SCALE=");
  }

  void points_of_the_stored_pixels_are_known_under_every_orientation() {
    for (const int exif : {2, 3, 5, 6, 7, 8}) {
      file_.orientation = {exif};
      const cv::Size stored = file_.orientation.upright(file_.image.size());
      const cv::Mat2f in_stored = file_.orientation.upright(source_points({}, {}, stored));
      std::vector<Point> points;
      points.reserve(dots_.size());
      // A TPS file counts y from the bottom, which lies elsewhere after a quarter turn.
      for (const Point& dot : dots_) {
        const cv::Vec2f& p = in_stored(cv::Point(dot));
        points.emplace_back(p[0], p[1] + kHeight - stored.height);
      }
      ADS_CONTAINS(check_example(file_, points, outlines_, {}).fault, "EXIF orientation");
    }
  }

  void points_that_mark_something_else_are_told_from_those_that_mark_nothing() const {
    const std::vector<std::vector<Point>> corner{{{0, 0}, {40, 0}, {40, 30}, {0, 30}}};
    const ExampleCheck elsewhere = check_example(file_, dots_, corner, {});
    QVERIFY(elsewhere.on_another_object && elsewhere.fault.isEmpty());
    ADS_CONTAINS(check_example(file_, {{10, 10}, {390, 20}, {200, 150}}, outlines_, {}).fault,
                 "lie off it");
  }
};

ADS_SUITE(ExampleCheckTest);

}  // namespace ads::test

#include "example_check_test.moc"
