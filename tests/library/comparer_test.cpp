#include <QJsonDocument>
#include <QTemporaryDir>

#include <ads/ads.h>
#include <opencv2/imgproc.hpp>

#include "core/base/side.h"
#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class ComparerTest : public QObject {
  Q_OBJECT

  using Pixels = Comparer::Pixels;
  using enum Pixels::Format;

  Comparer comparer_{{.engine = "classical", .models = {}}};
  QTemporaryDir folder_;
  const cv::Mat3b source_ = textured_picture({241, 160}, 1);
  const cv::Mat3b target_ = moved(source_, posed(source_.size(), 0.9, 20, {}));
  const cv::Mat1b mask_ = Mask::of_box({79.5, 49.5, 80, 60}, source_.size()).pixels();

  static Pixels pixels_of(const cv::Mat& image, Pixels::Format format) {
    return {image.data, image.cols, image.rows, format, image.isContinuous() ? 0 : image.step[0]};
  }
  static cv::Mat converted(const cv::Mat& image, cv::ColorConversionCodes code) {
    cv::Mat result;
    cv::cvtColor(image, result, code);
    return result;
  }
  static QList<double> numbers(const Comparer::Result& result) {
    return {result.s, result.theta, result.t, result.d.value(), result.a.value(), result.mse};
  }
  std::string file(const QString& name, const cv::Mat& image) const {
    write_png(folder_.filePath(name), to_qimage(image));
    return folder_.filePath(name).toStdString();
  }

 private slots:
  void an_inspector_learns_from_files_and_pixels_and_its_reference_judges_alike() {
    Comparer::Setup setup;
    setup.good = {file("good.png", source_), pixels_of(target_, rgb)};
    const Comparer::Inspector learnt = comparer_.inspector(setup);
    cv::Mat3b part = moved(source_, posed(source_.size(), 0.95, 4, {}));
    QCOMPARE(learnt.judge(pixels_of(part, rgb)).verdict, "pass");
    part(cv::Rect(110, 70, 16, 12)) = cv::Vec3b(255, 0, 255);
    const Comparer::Verdict verdict = learnt.judge(pixels_of(part, rgb));
    QCOMPARE(verdict.verdict, "fail");
    QVERIFY(!verdict.findings.empty() && verdict.map.values.at(76 * verdict.map.width + 118) > 1);

    Comparer::Setup saved;
    saved.reference = folder_.filePath("line.ads-reference").toStdString();
    learnt.save(saved.reference);
    Comparer::Inspector again = Comparer({.engine = "classical", .models = {}}).inspector(saved);
    QCOMPARE(again.reference(), learnt.reference());
    QCOMPARE(again.judge(file("part.png", part)).score, verdict.score);
    again.set_limit(1000);
    QCOMPARE(again.check({pixels_of(part, rgb)}).back().escapes, 1U);
    ADS_CONTAINS(failure_of([&] { learnt.save(setup.good[0].path); }), "good.png");
  }

  void pixels_in_any_layout_give_the_numbers_of_their_files() {
    const Comparer::Result of_files =
        comparer_.compare(file("a.png", source_), file("b.png", target_));
    ADS_NEAR(of_files.theta, 20, 0.3);
    ADS_NEAR(of_files.turn(), 20, 0.3);
    ADS_NEAR(of_files.d_full().value(), 0, 0.005);
    cv::Mat wider;
    cv::copyMakeBorder(target_, wider, 0, 0, 3, 4, cv::BORDER_CONSTANT);
    for (const auto& [target, format] : std::vector<std::pair<cv::Mat, Pixels::Format>>{
             {target_, rgb},
             {wider.colRange(3, 244), rgb},
             {converted(target_, cv::COLOR_RGB2BGR), bgr},
             {converted(target_, cv::COLOR_RGB2RGBA), rgba},
             {converted(target_, cv::COLOR_RGB2BGRA), bgra}}) {
      QCOMPARE(
          numbers(comparer_.compare_pixels(pixels_of(source_, rgb), pixels_of(target, format))),
          numbers(of_files));
    }
  }

  void deep_pixels_are_read_with_one_white() {
    const auto compared = [&](Comparer& comparer, Pixels::Type type, double white) {
      BySide<cv::Mat> deep;
      const int depth = type == Pixels::Type::uint16 ? CV_16U : CV_32F;
      source_.convertTo(deep.source, depth, white / 255);
      cv::Mat(target_ / 5).convertTo(deep.target, depth, white / 255);
      BySide<Pixels> pixels = by_side([&](Side side) { return pixels_of(deep[side], rgb); });
      pixels.source.type = pixels.target.type = type;
      return comparer.compare_pixels(pixels.source, pixels.target);
    };
    const double mse = comparer_.compare(file("a.png", source_), file("b.png", target_ / 5)).mse;
    const Comparer::Result guessed = compared(comparer_, Pixels::Type::uint16, 4095);
    QCOMPARE(guessed.mse, mse);
    ADS_CONTAINS(guessed.json.c_str(), "4095 as white");
    QCOMPARE(compared(comparer_, Pixels::Type::float32, 1).mse, mse);
    ADS_CONTAINS(failure_of([&] { compared(comparer_, Pixels::Type::float32, 2000); }),
                 "must run from 0 to 1");

    Comparer told({.engine = "classical", .models = {}, .white = 2000});
    QCOMPARE(compared(told, Pixels::Type::uint16, 2000).mse, mse);
    QCOMPARE(compared(told, Pixels::Type::float32, 2000).mse, mse);
    ADS_CONTAINS(failure_of([] { Comparer({.engine = "classical", .models = {}, .white = -1}); }),
                 "above 0");
  }

  void a_result_holds_its_numbers_without_its_json() {
    Comparer::Result result =
        comparer_.compare_pixels(pixels_of(source_, rgb), pixels_of(target_, rgb));
    result.json.clear();
    ADS_NEAR(result.turn(), 20, 0.3);
    QVERIFY(result.d_full() && result.a_light() && result.a_surface() && result.worst());
  }

  void a_choice_names_the_object_in_either_image() {
    const Pixels source = pixels_of(source_, rgb);
    const Pixels target = pixels_of(target_, rgb);
    Comparer::Choice boxed;
    boxed.box = {40, 30, 160, 100};
    Comparer::Choice masked;
    masked.mask_pixels = pixels_of(mask_, grey);
    const Comparer::Result result = comparer_.compare_pixels(source, target, boxed, masked);
    ADS_CONTAINS(result.json.c_str(), R"("mask": "box")");
    ADS_CONTAINS(result.json.c_str(), R"("target_mask": "file")");

    Comparer::Choice outside;
    outside.points = {{300, 10}};
    ADS_CONTAINS(failure_of([&] {
                   comparer_.compare(file("a.png", source_), file("b.png", target_), {}, outside);
                 }),
                 "The target point 300,10 is not within");
  }

  void a_mask_or_an_alpha_channel_marks_the_object() {
    const Pixels target = pixels_of(target_, rgb);
    const Comparer::Result masked =
        comparer_.compare_pixels(pixels_of(source_, rgb), target, pixels_of(mask_, grey));
    QCOMPARE(numbers(masked),
             numbers(comparer_.compare(file("a.png", source_), file("b.png", target_),
                                       file("m.png", mask_))));
    ADS_CONTAINS(masked.json.c_str(), R"("mask": "file")");

    cv::Mat cut_out = converted(source_, cv::COLOR_RGB2RGBA);
    cv::insertChannel(mask_, cut_out, 3);
    ADS_CONTAINS(comparer_.compare_pixels(pixels_of(cut_out, rgba), target).json.c_str(),
                 R"("mask": "alpha")");
  }

  void a_quality_is_known_or_refused() {
    comparer_.set_quality("best");
    const Pixels image = pixels_of(source_, rgb);
    ADS_CONTAINS(comparer_.compare_pixels(image, image).json.c_str(), R"("quality": "fast")");
    ADS_CONTAINS(failure_of([&] { comparer_.set_quality("superb"); }), "no quality “superb”");
  }

  void a_mark_is_found_and_shows_in_the_maps() {
    cv::Mat3b marked = source_.clone();
    const cv::Rect mark(130, 70, 14, 12);
    marked(mark).setTo(cv::Scalar(255, 0, 255));
    const cv::Mat3b target = moved(marked, translation({6, -4}));
    const Comparer::Result result = comparer_.compare_pixels(
        pixels_of(source_, rgb), pixels_of(target, rgb), pixels_of(mask_, grey));
    const Comparer::Finding found = result.findings().at(0);
    QCOMPARE(found.kind, "changed");
    const cv::Rect box(found.x, found.y, found.width, found.height);
    QVERIFY(box.contains({143, 72}) && box.area() < 3 * mark.area());
    QCOMPARE(result.worst().value(), found.strength);
    ADS_NEAR(result.a_light().value() + result.a_surface().value(), *result.a, 1e-4);
    QVERIFY(*result.a_surface() > 10 * *result.a_light());

    const Comparer::Maps maps = comparer_.maps();
    QCOMPARE(cv::Size(maps.flow.width, maps.flow.height), target.size());
    const size_t middle = 60 * 241 + 100;
    ADS_NEAR(maps.flow.values.at(2 * middle), -6, 0.3);
    ADS_NEAR(maps.flow.values.at(2 * middle + 1), 4, 0.3);
    QCOMPARE(cv::countNonZero(maps.source_mask.values), cv::countNonZero(mask_));
    QVERIFY(maps.target_mask.values.at(48 * 241 + 163) == 255);
    ADS_NEAR(cv::mean(maps.error.values, maps.warped_mask.values)[0], *result.a, 1e-7);

    ADS_CONTAINS(failure_of([&] { comparer_.compare_pixels({}, {}); }), "no pixels");
    ADS_CONTAINS(failure_of([&] { comparer_.maps(); }), "no maps");
  }

  void a_new_colour_is_named_and_as_few_findings_are_listed_as_asked_for() {
    Comparer comparer({.engine = "classical", .models = {}});
    cv::Mat3b painted = source_.clone();
    painted(cv::Rect(80, 50, 24, 60)).setTo(cv::Scalar(235, 215, 45));
    const Comparer::Result result = comparer.compare_pixels(
        pixels_of(source_, rgb), pixels_of(painted, rgb), pixels_of(mask_, grey));
    const Comparer::Finding found = result.findings().at(0);
    QVERIFY(found.kind == "colour" && found.colours.value().to_name == "yellow" && !found.part);
    QVERIFY(std::abs(found.source_box.x - 80) <= 2 && found.outline.at(0).size() >= 4);
    QVERIFY(result.d_view() == 0 && result.d_shape() == result.d && result.seen_from().empty());

    cv::Mat3b marked = source_.clone();
    for (const int x : {95, 140}) marked(cv::Rect(x, 75, 6, 6)).setTo(cv::Scalar(255, 255, 0));
    const auto listed = [&] {
      return comparer
          .compare_pixels(pixels_of(source_, rgb), pixels_of(marked, rgb), pixels_of(mask_, grey))
          .findings()
          .size();
    };
    QCOMPARE(listed(), 2);
    comparer.set_findings(1);
    QCOMPARE(listed(), 1);
    ADS_CONTAINS(failure_of([&] { comparer.set_findings(0); }), "From 1 to 100");
  }

  void a_pose_is_known_or_refused() {
    Comparer comparer({.engine = "classical", .models = {}});
    comparer.set_pose("perspective");
    const Comparer::Result result =
        comparer.compare_pixels(pixels_of(source_, rgb), pixels_of(target_, rgb));
    ADS_CONTAINS(result.json.c_str(), R"("homography")");
    ADS_CONTAINS(failure_of([&] { comparer.set_pose("curved"); }), "no pose “curved”");
  }

  void assumptions_and_intervals_are_the_commands() {
    Comparer comparer({.engine = "classical", .models = {}});
    comparer.set_object("whole");
    comparer.set_no_mirror(true);
    const Comparer::Result result =
        comparer.compare_pixels(pixels_of(source_, rgb), pixels_of(target_, rgb));
    const QJsonDocument json = QJsonDocument::fromJson(result.json.c_str());
    QCOMPARE(json["object"], "whole");
    QCOMPARE(json["no_mirror"], true);
    QCOMPARE(result.uncertainty().s.value(), json["uncertainty"]["s"].toDouble());
    ADS_CONTAINS(failure_of([&] { comparer.set_object("half"); }), "not “half”");
  }

  void pixels_that_describe_no_image_are_refused() {
    const Pixels good = pixels_of(source_, rgb);
    for (const auto& [pixels, cause] : std::vector<std::pair<Pixels, const char*>>{
             {{}, "“target”: it has no pixels"},
             {{good.data, -1, 160}, "no pixels"},
             {{good.data, 40000, 1}, "the limit"},
             {{good.data, 241, 160, rgb, 241}, "row_bytes"}}) {
      const Pixels& bad = pixels;
      ADS_CONTAINS(failure_of([&] { comparer_.compare_pixels(good, bad); }), cause);
    }
    ADS_CONTAINS(failure_of([&] {
                   comparer_.compare_pixels(good, good, pixels_of(mask_.rowRange(0, 80), grey));
                 }),
                 "not the shape of its image");
  }
};

ADS_SUITE(ComparerTest);

}  // namespace ads::test

#include "comparer_test.moc"
