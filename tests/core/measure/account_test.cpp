#include <QColor>
#include <QJsonArray>

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/measure/appearance/colour_names.h"
#include "core/measure/comparison.h"
#include "core/measure/result_json.h"
#include "core/measure/summary.h"
#include "tests/support/known_change.h"
#include "tests/support/known_pose.h"
#include "tests/support/second_shot.h"
#include "tests/support/suite.h"

namespace ads::test {

// The masks and the warp are given, so that only what is said of them is tested.
class AccountTest : public QObject {
  Q_OBJECT

  const cv::Size size_{420, 300};
  const cv::Vec3b backdrop_{205, 205, 205};

  PhotographedObject grainy(const cv::Mat1b& object, const cv::Vec3b& paint, int seed) const {
    cv::Mat1f grain(size_);
    cv::RNG(seed).fill(grain, cv::RNG::NORMAL, 0, 1);
    cv::GaussianBlur(grain, grain, {}, 1.6);
    cv::Mat3b rgb(size_, backdrop_);
    for (int i = 0; i < size_.area(); ++i) {
      if (object(i) != 0) rgb(i) = cv::Vec3f(paint) * (1 + 0.7 * grain(i));
    }
    return {rgb, object};
  }

  PhotographedObject bar(const cv::Vec3b& paint = {190, 40, 40}, int seed = 1) const {
    cv::Mat1b object(size_, 0);
    object(cv::Rect(80, 105, 240, 90)) = 255;
    return grainy(object, paint, seed);
  }

  PhotographedObject ball(int seed = 1) const {
    cv::Mat1b object(size_, 0);
    cv::circle(object, {210, 150}, 100, 255, cv::FILLED);
    return grainy(object, {190, 150, 60}, seed);
  }

  // What is near the camera moves by `parallax` pixels.
  static PhotographedObject turned(const PhotographedObject& ball, Point parallax) {
    cv::Mat2f points = source_points({}, {}, ball.rgb.size());
    for (cv::Vec2f& p : points) {
      const double height = std::max(0.0, 1 - std::pow(cv::norm(p - cv::Vec2f(210, 150)) / 100, 2));
      p -= cv::Vec2f(cv::Point2f(parallax * height));
    }
    return {resample(ball.rgb, points, cv::Matx22d::eye()), ball.object};
  }

  static Warp turning(Point parallax) {
    const SplineBasis basis(lattice({110, 50, 200, 200}, {5, 5}));
    std::vector<Point> places = basis.knots();
    for (Point& p : places)
      p -= parallax * std::max(0.0, 1 - std::pow(cv::norm(p - Point(210, 150)) / 100, 2));
    return {{}, Spline(basis, places)};
  }

  static ObjectEnd right_end(const PhotographedObject& bar) {
    ObjectEnd end{{255, 150}, {1, 0}, bar.object.clone()};
    end.pixels.colRange(0, 255) = 0;
    return end;
  }

  Comparison compared(const PhotographedObject& source, const PhotographedObject& target,
                      const Warp& warp = {}, int most = kListedFindings,
                      std::optional<double> likeness = {}) const {
    Alignment alignment;
    alignment.source_from_target = warp;
    alignment.source_mask = Mask(source.object, size_);
    alignment.target_mask = Mask(target.object, size_);
    alignment.confidence = 0.9;
    alignment.likeness = likeness;
    return explain(inputs_of(source.rgb, target.rgb), alignment, PoseModel::affine, most);
  }

 private slots:
  void colours_have_their_everyday_names() const {
    for (const auto& [name, rgb] : kPaints)
      QCOMPARE(colour_name(basic_colour(oklab_of(cv::Vec3b(rgb.data())))), name);
    QCOMPARE(basic_colour(oklab_of(cv::Vec3b(128, 128, 128))), BasicColour::grey);
    QCOMPARE(basic_colour(oklab_of(cv::Vec3b(165, 85, 90))), BasicColour::red);
  }

  void a_new_paint_is_named_and_is_neither_shape_nor_light() const {
    const PhotographedObject red = bar();
    const Comparison result = compared(red, repainted(red, red.object, kPaints[2]));
    QCOMPARE(result.findings.size(), 1);
    QCOMPARE(result.findings[0].text, "It is yellow where it was red");
    QCOMPARE(summary(result), "The target is yellow where it was red. It has the same pose.");
    QVERIFY(!result.same_object);
    QVERIFY(result.measures.object.a_light < 0.05 * *result.measures.object.a);

    const QJsonObject json =
        to_json(result, Convention::object)["findings"].toArray()[0].toObject();
    QCOMPARE(json["kind"], "colour");
    QCOMPARE(json["from_name"], "red");
    QCOMPARE(json["to_name"], "yellow");
    QVERIFY(std::abs(QColor(json["from"].toString()).red() - 190) < 8);
    QCOMPARE(json["source_box"], json["box"]);
    QVERIFY(json["outline"].toArray()[0].toArray().size() >= 4);
  }

  void a_painted_end_is_placed_and_stated_once() const {
    const PhotographedObject red = bar();
    const cv::Mat1b end = right_end(red).pixels;
    PhotographedObject shot = repainted(red, end, kPaints[4]);
    cv::RNG random(3);
    shot.rgb = in_other_light(shot.rgb, random);
    const Comparison result = compared(red, shot);
    QCOMPARE(result.findings.size(), 1);
    QVERIFY(result.findings[0].text.startsWith("The right end is "));
    QCOMPARE(result.findings[0].colours.value().to.name, "blue");
    const cv::Rect truth = cv::boundingRect(end);
    QVERIFY((result.findings[0].box & truth).area() >
            0.85 * (result.findings[0].box | truth).area());
  }

  void two_colours_of_one_name_are_told_apart() const {
    const Finding finding = compared(bar({24, 116, 138}), bar({52, 104, 178}, 2)).findings.at(0);
    QCOMPARE(finding.text, "It is blue where it was teal");
    QCOMPARE(finding.colours.value().from.name, finding.colours.value().to.name);
  }

  void black_against_white_under_one_lamp_is_paint() const {
    const Comparison result = compared(bar({30, 30, 30}), bar({235, 235, 235}, 2));
    QCOMPARE(result.findings.at(0).text, "It is white where it was black");
    QVERIFY(result.measures.object.a_light < 0.02 * *result.measures.object.a);
  }

  void background_within_a_mask_is_no_colour() const {
    const auto before = [&](const cv::Vec3b& backdrop, int seed) {
      PhotographedObject photo = bar({40, 40, 40}, seed);
      photo.rgb.setTo(backdrop, ~photo.object);
      photo.rgb(cv::Rect(120, 125, 110, 50)) = backdrop;
      return photo;
    };
    QVERIFY(compared(before({60, 170, 60}, 1), before({70, 120, 220}, 2)).findings.empty());
  }

  void a_part_that_the_warp_has_missed_is_measured_data() const {
    QTest::addColumn<double>("scale");
    QTest::addColumn<double>("degrees");
    QTest::addColumn<QString>("words");
    QTest::newRow("larger") << 1.3 << 0.0 << "% larger";
    QTest::newRow("smaller") << 0.75 << 0.0 << "% smaller";
    QTest::newRow("down") << 1.0 << 25.0 << "° downwards";
    QTest::newRow("up") << 1.0 << -25.0 << "° upwards";
  }
  void a_part_that_the_warp_has_missed_is_measured() const {
    const QFETCH(double, scale);
    const QFETCH(double, degrees);
    const QFETCH(QString, words);
    const PhotographedObject changed = reshaped(bar(), right_end(bar()), scale, degrees);
    const Comparison result = compared(bar(), changed);
    QCOMPARE(result.findings.size(), 1);
    const Finding& finding = result.findings[0];
    QVERIFY2(finding.text.startsWith("The right end is") && finding.text.endsWith(words),
             qPrintable(finding.text));
    ADS_NEAR(finding.part.value().scale, scale, 0.05);
    ADS_NEAR(finding.part.value().turn, degrees, 3);
    QVERIFY(cv::countNonZero(changed.changed(finding.box)) >
            0.8 * cv::countNonZero(changed.changed));
    QVERIFY(finding.source_box.contains({310, 150}) && finding.source_box.x > 200);
    QCOMPARE(result.measures.object.d_view, 0);
  }

  void a_pot_can_be_fuller_at_the_top() const {
    const auto pot = [&](int top, int bottom, int seed) {
      cv::Mat1b object(size_, 0);
      cv::fillConvexPoly(
          object,
          std::vector<cv::Point>{
              {210 - top, 60}, {210 + top, 60}, {210 + bottom, 240}, {210 - bottom, 240}},
          255);
      return grainy(object, {40, 60, 150}, seed);
    };
    const auto warp = [](double slope) {
      const SplineBasis basis(lattice({100, 40, 220, 220}, {5, 5}));
      std::vector<Point> places = basis.knots();
      for (Point& p : places)
        p.x = 210 + (p.x - 210) * (80 + slope * (p.y - 150)) / (80 - slope * (p.y - 150));
      return Warp{{}, Spline(basis, places)};
    };
    QCOMPARE(compared(pot(65, 95, 1), pot(95, 65, 2), warp(1.0 / 6)).findings.at(0).text,
             "It is fuller at the top");
    QCOMPARE(compared(pot(95, 65, 1), pot(65, 95, 2), warp(-1.0 / 6)).findings.at(0).text,
             "It is fuller at the bottom");
  }

  void one_object_from_another_side_is_no_change_of_shape() const {
    for (const auto& [parallax, side] : {std::pair(Point(-10, 0), SeenFrom::right),
                                         {{10, 0}, SeenFrom::left},
                                         {{0, 10}, SeenFrom::above}}) {
      const Comparison result = compared(ball(), turned(ball(), parallax), turning(parallax));
      const Measures& measures = result.measures.object;
      QVERIFY2(result.same_object && result.findings.empty(), qPrintable(summary(result)));
      QCOMPARE(result.seen_from, side);
      QVERIFY(measures.d > 0.01 && measures.d_shape < 0.2 * *measures.d);
      for (const Convention convention : {Convention::object, Convention::paper}) {
        const Measures& m = result.measures[convention];
        ADS_NEAR(m.d_view.value() + m.d_shape.value(), m.d.value(), 1e-12);
      }
      ADS_CONTAINS(summary(result), "the same object, seen from");
    }
  }

  void another_grain_is_another_object() const {
    const Comparison result = compared(ball(1), turned(ball(2), {10, 0}), turning({10, 0}));
    QVERIFY(!result.same_object && !result.seen_from && result.findings.empty());
    QCOMPARE(result.measures.object.d_view, 0);
  }

  void a_plain_object_is_seen_from_elsewhere_only_in_one_place() const {
    const auto before = [&](const cv::Vec3b& backdrop) {
      PhotographedObject photo = ball();
      photo.rgb.setTo(cv::Vec3b(190, 150, 60), photo.object).setTo(backdrop, ~photo.object);
      return photo;
    };
    const auto said = [&](const cv::Vec3b& backdrop) {
      return compared(before(backdrop_), before(backdrop), turning({10, 0}), kListedFindings, 0.97);
    };
    QCOMPARE(said(backdrop_).seen_from, SeenFrom::elsewhere);
    const Comparison elsewhere = said({60, 90, 200});
    QCOMPARE(elsewhere.measures.object.d_view, 0);
    ADS_CONTAINS(summary(elsewhere), "differs in shape or viewpoint");
  }

  void a_plain_flaw_is_found_from_another_side() const {
    PhotographedObject flawed = turned(ball(), {10, 0});
    cv::circle(flawed.rgb, {235, 130}, 6, {20, 20, 20}, cv::FILLED);
    const Comparison result = compared(ball(), flawed, turning({10, 0}));
    QVERIFY(result.same_object && result.seen_from);
    QCOMPARE(result.findings.size(), 1);
    QVERIFY(result.findings[0].box.contains({235, 130}));
  }

  void a_highlight_that_has_moved_is_no_finding() const {
    const auto glossy = [&](std::optional<cv::Point> highlight) {
      PhotographedObject photo = bar();
      photo.rgb.setTo(cv::Vec3b(30, 90, 150), photo.object);
      if (highlight) cv::circle(photo.rgb, *highlight, 5, {235, 240, 245}, cv::FILLED);
      return photo;
    };
    const Comparison moved = compared(glossy({{180, 140}}), glossy({{205, 150}}));
    QVERIFY2(moved.findings.empty(), qPrintable(summary(moved)));
    QCOMPARE(compared(glossy({}), glossy({{205, 150}})).findings.size(), 1);
  }

  void white_marks_that_come_and_go_on_a_white_and_black_print_are_no_highlights() const {
    const auto printed = [&](cv::Point hole) {
      PhotographedObject photo = bar();
      cv::Mat1b left = photo.object.clone();
      left.colRange(160, left.cols) = 0;
      photo.rgb.setTo(cv::Vec3b::all(20), photo.object);
      photo.rgb.setTo(cv::Vec3b::all(250), left);
      cv::circle(photo.rgb, hole, 4, cv::Scalar::all(250), cv::FILLED);
      return photo;
    };
    const Comparison changed = compared(printed({190, 140}), printed({215, 150}));
    for (const cv::Point hole : {cv::Point(190, 140), {215, 150}}) {
      QVERIFY2(std::ranges::any_of(changed.findings,
                                   [&](const Finding& one) { return one.box.contains(hole); }),
               qPrintable(summary(changed)));
    }
  }

  void odd_masks_and_poses_give_findings_within_their_images() const {
    cv::RNG random(5);
    const auto any_object = [&] {
      cv::Mat1b object(size_, random.uniform(0, 8) == 0 ? 255 : 0);
      for (int piece = random.uniform(1, 4); piece > 0; --piece) {
        const auto anywhere = [&] {
          return cv::Point(random.uniform(0, 420), random.uniform(0, 300));
        };
        cv::line(object, anywhere(), anywhere(), 255, 1 << random.uniform(0, 8));
      }
      return object;
    };
    int found = 0;
    for (int i = 0; i < 60; ++i) {
      const PhotographedObject source =
          grainy(any_object(), cv::Vec3b(kPaints[i % 10].rgb.data()), 1);
      const cv::Mat1b object = i % 3 == 0 ? any_object() : source.object;
      const Warp warp{i % 2 == 0 ? Affine()
                                 : posed(size_, random.uniform(0.3, 3.0), 10 * i, {}, i % 5 == 0)};
      const Comparison result = compared(
          source, grainy(object, cv::Vec3b(kPaints[i % 7].rgb.data()), 1 + i % 4 / 2), warp);
      for (const Finding& finding : result.findings) {
        for (const cv::Rect& box : {finding.box, finding.source_box})
          QVERIFY(!box.empty() && (box & cv::Rect({}, size_)) == box);
        QVERIFY(finding.strength >= 1 && std::isfinite(finding.strength) &&
                !finding.outline.empty());
        ++found;
      }
    }
    QVERIFY(found > 10);
  }

  void as_many_findings_are_listed_as_are_asked_for() const {
    PhotographedObject spotted = bar();
    for (int i = 0; i < 8; ++i)
      cv::circle(spotted.rgb, {100 + 28 * i, 130 + 40 * (i % 2)}, 3, {10, 10, 10}, cv::FILLED);
    const Comparison all = compared(bar(), spotted, {}, 20);
    QCOMPARE(all.findings.size(), 8);
    QVERIFY(std::ranges::is_sorted(all.findings, std::greater(), &Finding::strength));
    QCOMPARE(compared(bar(), spotted).findings.size(), 5);
    const Comparison one = compared(bar(), spotted, {}, 1);
    QCOMPARE(one.findings.size(), 1);
    QCOMPARE(one.findings[0].box, all.findings[0].box);
    QCOMPARE(one.measures.object.worst, all.measures.object.worst);
  }
};

ADS_SUITE(AccountTest);

}  // namespace ads::test

#include "account_test.moc"
