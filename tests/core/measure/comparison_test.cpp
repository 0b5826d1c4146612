#include "core/measure/comparison.h"

#include <QJsonArray>
#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/geometry/affine_fit.h"
#include "core/measure/flow_file.h"
#include "core/measure/limits.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class ComparisonTest : public QObject {
  Q_OBJECT

  const cv::Size size_{400, 300};
  const cv::Mat3b picture_ = textured_picture(size_, 1);
  const Mask object_ = Mask::of_box({59.5, 89.5, 81, 61}, size_);  // Its centroid is (100, 120).

  Comparison under(const std::optional<Warp>& warp, const Inputs& inputs) const {
    ScriptedEngine engine([&](auto&&...) {
      return Estimate{.source_from_target = warp, .source_mask = object_, .confidence = 0.9};
    });
    return compare(engine, inputs);
  }

  Warp bent() const {
    const SplineBasis basis(lattice(object_.box(), {3, 3}));
    std::vector<Point> moved = basis.knots();
    moved[4] += Point(8, 3);
    return {translation({5, 0}), Spline(basis, moved)};
  }

 private slots:
  void the_worked_example_holds_through_the_pipeline() {
    const Affine forward =
        translation({40, 0}) * about({100, 120}, rotation(30) * scaling(1.5, 1.5));
    // The whole pose is hidden in the spline, so the split has to find it.
    const SplineBasis basis(lattice({0, 0, 400, 300}, {3, 3}));
    const Warp warp{{}, forward.inverse() * Spline(basis, basis.knots())};
    const Comparison result = under(warp, inputs_of(picture_, moved(picture_, forward)));
    const auto& [object, paper] = result.measures;
    ADS_NEAR(object.pose.s, 2.25, 1e-4);
    ADS_NEAR(object.pose.theta, 30, 1e-3);
    ADS_NEAR(object.pose.tx, 0.1, 1e-5);
    ADS_NEAR(paper.pose.t, 0.60709, 1e-4);
    ADS_NEAR(object.d.value() + paper.d.value(), 0, 1e-5);
    ADS_NEAR(object.a.value(), 0, 1e-5);
    QVERIFY(object.mse > 0.02);
    QCOMPARE(result.coverage, 1.0);
    QCOMPARE(summary(result),
             "The target looks like the same object. It is turned 30° clockwise, 2.3× the area and "
             "moved to the right.");
  }

  void d_follows_its_definition() {
    const Comparison result = under(bent(), inputs_of(picture_, picture_));
    const Warp& warp = result.source_from_target;
    std::vector<cv::Point> on_object;
    cv::findNonZero(result.pictures.warped_mask, on_object);
    std::vector<Match> matches;
    double displacement = 0;
    for (const Point p : on_object) {
      displacement += cv::norm(warp.spline(p) - p) / static_cast<double>(on_object.size());
      matches.push_back({p, warp.spline(p)});
    }
    const cv::Moments m = cv::moments(result.pictures.warped_mask, true);
    const double d = displacement / (2 * std::sqrt((m.mu20 + m.mu02) / m.m00));
    QVERIFY(d > 0.02);
    ADS_NEAR(result.measures.object.d.value(), d, 2e-4);
    ADS_NEAR(cv::norm(fit_affine(matches).value().linear - cv::Matx22d::eye()), 0, 1e-3);

    double paper = 0;
    for (const Point& p : lattice({0, 0, 399, 299}, size_)) {
      const Point move = warp.spline(p) - p;
      paper += std::hypot(move.x * 2 / 399, move.y * 2 / 299) / size_.area() / std::sqrt(8);
    }
    ADS_NEAR(result.measures.paper.d.value(), paper, 1e-4);
  }

  void a_counts_only_the_object() {
    const cv::Mat3b source(picture_ / 2);
    cv::Mat3b target(size_, cv::Vec3b(255, 0, 255));
    const cv::Rect box(60, 90, 81, 61);
    cv::add(source(box), cv::Scalar(51, 0, 0), target(box));
    ADS_NEAR(under(Warp(), inputs_of(source, target)).measures.object.a.value(), 0.04 / 3, 1e-6);
  }

  void an_object_beyond_the_target_has_no_d_or_a() {
    const Inputs inputs = inputs_of(picture_, picture_);
    const Comparison half = under(Warp{translation({100, 0})}, inputs);
    ADS_NEAR(half.coverage, 0.5, 0.01);
    QVERIFY(half.reliable() && half.doubts.contains(Doubt::partly_outside));

    const Comparison none = under(Warp{translation({200, 0})}, inputs);
    const QJsonObject json = to_json(none, Convention::object);
    QVERIFY(json["measures"]["d"].isNull() && json["measures"]["a"].isNull());
    QCOMPARE(json["reliable"], false);
    QVERIFY(json["confidence"].toDouble() < 0.5);
    QCOMPARE(json["doubts"], QJsonArray{"little_overlap"});
  }

  void a_fold_is_unreliable() {
    const SplineBasis basis(lattice(object_.box(), {5, 3}));
    std::vector<Point> moved = basis.knots();
    std::swap(moved[6], moved[8]);
    const Comparison result = under(Warp{{}, Spline(basis, moved)}, inputs_of(picture_, picture_));
    QVERIFY(!result.reliable() && result.doubts.contains(Doubt::folded_warp));
  }

  void a_blank_or_tiny_image_gives_a_flagged_stretch() {
    for (const cv::Mat3b& target :
         {cv::Mat3b(100, 50, cv::Vec3b(9, 9, 9)), picture_(cv::Rect(0, 0, 1, 1)),
          picture_(cv::Rect(0, 0, 400, 3))}) {
      for (const Inputs& inputs : {inputs_of(picture_, target), inputs_of(target, picture_)}) {
        const Comparison result = under(bent(), inputs);
        QVERIFY(!result.reliable() && result.doubts.contains(Doubt::blank_image));
        QVERIFY(!result.measures.object.uncertainty.of(Measure::turn));
        QCOMPARE(result.alignment.mask_origin, MaskOrigin::whole_image);
        for (const Measure measure : kMeasures) {
          QVERIFY(std::isfinite(value_of(result.measures.object, measure).value_or(0)));
          QVERIFY(std::isfinite(value_of(result.measures.paper, measure).value_or(0)));
        }
      }
    }
  }

  void the_mask_comes_from_a_file_then_alpha_then_the_engine() {
    Inputs inputs = inputs_of(picture_, picture_);
    QCOMPARE(under(Warp(), inputs).alignment.mask_origin, MaskOrigin::automatic);
    inputs.source.image.alpha = Mask::of_box({9.5, 9.5, 20, 20}, size_).pixels();
    QCOMPARE(under(Warp(), inputs).alignment.source_mask.box().width, 20.0);
    inputs.source_mask = Mask::of_box({9.5, 9.5, 30, 30}, size_);
    QCOMPARE(under(Warp(), inputs).alignment.source_mask.box().width, 30.0);
    QCOMPARE(provenance(under(Warp(), inputs)), "scripted · mask from file");
  }

  void json_and_flow_rebuild_the_warp() {
    const Comparison result = under(bent(), inputs_of(picture_, picture_));
    const QJsonValue json = to_json(result, Convention::object).value("source_from_target");
    const auto points = [&](const char* key) {
      std::vector<Point> found;
      for (const QJsonValue p : json["tps"][key].toArray()) {
        found.emplace_back(p[0].toDouble(), p[1].toDouble());
      }
      return found;
    };
    const auto entry = [&](int row, int column) { return json["affine"][row][column].toDouble(); };
    const Warp rebuilt{
        {{entry(0, 0), entry(0, 1), entry(1, 0), entry(1, 1)}, {entry(0, 2), entry(1, 2)}},
        Spline(SplineBasis(points("from")), points("to"))};
    const Point p(103, 135);
    ADS_NEAR(cv::norm(rebuilt(p) - bent()(p)), 0, 1e-6);

    const QTemporaryDir folder;
    FileWriter written(folder.filePath("f.flo"));
    write_flow(written, result.source_from_target, size_);
    written.commit();
    QByteArray bytes = read_file(folder.filePath("f.flo"));
    QCOMPARE(bytes.left(12), QByteArray("PIEH\x90\x01\0\0\x2c\x01\0\0", 12));
    QCOMPARE(bytes.size(), 12 + 8 * size_.area());
    const cv::Mat2f flow(size_.height, size_.width,
                         reinterpret_cast<cv::Vec2f*>(bytes.data() + 12));
    ADS_NEAR(cv::norm(p + Point(cv::Point2f(flow(135, 103))) - bent()(p)), 0, 0.05);
  }

  void limits_apply_to_sizes_and_to_scales_both_ways() {
    const Measures measures{.pose = {.s = 0.8, .theta = -12}, .d = 0.01};
    QCOMPARE(exceeded_limits(parse_limits("s=1.3, theta=13,d=0.02"), measures).size(), 0);
    QCOMPARE(exceeded_limits(parse_limits("s=1.2,theta=11,a=1"), measures).size(), 3);
    for (const char* text : {"d", "d=0,02", "q=1", "d=-1", "d=nan", "s=0.1"}) {
      QVERIFY2(!failure_of([&] { parse_limits(text); }).isEmpty(), text);
    }
  }
};

ADS_SUITE(ComparisonTest);

}  // namespace ads::test

#include "comparison_test.moc"
