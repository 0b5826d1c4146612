#include "core/run/scores.h"
#include "tests/ui/rig.h"

namespace ads::test {

class CorrectTest : public QObject {
  Q_OBJECT

  static void click_at(Rig& rig, Panel panel, Point at, Qt::MouseButton button = Qt::LeftButton) {
    QTest::mouseClick(&rig.panel(panel), button, {}, rig.on_screen(panel, at));
  }

  static void drag_over(Rig& rig, Panel panel, Point from, Point to,
                        Qt::MouseButton button = Qt::LeftButton) {
    Rig::drag(rig.panel(panel), rig.on_screen(panel, from), rig.on_screen(panel, to), button);
  }

  static int mask_at(const Rig& rig, cv::Point p) {
    return rig.result().alignment.source_mask.pixels()(p);
  }

 private slots:
  void three_landmarks_put_a_wrong_result_right() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, auto&) {
      estimate.source_from_target = {about({120, 90}, rotation(70) * scaling(-1.2, 1.2))};
      estimate.confidence = 0.2;
    };
    QVERIFY(rig.show_pair(30));
    const Affine truth = Rig::target_from_source(30);
    const std::vector<Point> in_source = lattice({75, 70, 90, 50}, {3, 3});
    std::vector<Point> in_target = in_source;
    std::ranges::transform(in_target, in_target.begin(), truth);
    const auto error = [&] {
      return cv::mean(
          keypoint_errors(rig.result(), in_source, in_target)->pixels[Stage::deformed])[0];
    };
    QVERIFY(error() > 40 && !rig.result().reliable());

    rig.press("L");
    QVERIFY(rig.panel(Panel::target).isVisible());
    for (const Point p : {Point(60, 85), Point(180, 75), Point(120, 130)}) {
      click_at(rig, Panel::source, p);
      QVERIFY(rig.label("hint").contains("in the target"));
      click_at(rig, Panel::target, truth(p));
    }
    QVERIFY(rig.settles());
    QVERIFY2(error() < 1.5, qPrintable(QString::number(error())));
    ADS_NEAR(rig.result().measures.object.pose.theta, 30, 1);
    QCOMPARE(rig.engine_calls.load(), 1);
    QCOMPARE(rig.label("trust"), "Reliable. " + doubt_text(Doubt::few_landmarks));
    QVERIFY(rig.label("origin").contains("corrected by hand"));
    QVERIFY(rig.window.isWindowModified());

    for (int i = 0; i < 3; ++i) rig.press("Ctrl+Z");
    QVERIFY(rig.settles());
    QVERIFY(error() > 40 && !rig.result().alignment.corrected && !rig.window.isWindowModified());
    for (int i = 0; i < 3; ++i) rig.press("Ctrl+Shift+Z");
    QVERIFY(rig.settles());
    QVERIFY(error() < 1.5);
  }

  void landmarks_are_dragged_live_and_deleted() {
    Rig rig;
    QVERIFY(rig.show_pair(0));
    const std::vector<Landmark>& landmarks = rig.session().corrections().landmarks;
    rig.press("L");
    click_at(rig, Panel::target, {10, 10});
    rig.press("Esc");  // Forgets that half, and keeps the tool.
    for (const Point p : {Point(170, 85), Point(70, 95)}) {
      click_at(rig, Panel::source, p);
      click_at(rig, Panel::target, p);
    }
    QCOMPARE(landmarks.size(), 2U);

    PanelView& target = rig.panel(Panel::target);
    QTest::mousePress(&target, Qt::LeftButton, {}, rig.on_screen(Panel::target, {170, 85}));
    for (const int y : {90, 95, 100})
      Rig::move(target, rig.on_screen(Panel::target, Point(170, y)), Qt::LeftButton);
    QVERIFY(rig.settles());
    QVERIFY(rig.readout(Measure::d).toDouble() > 0.005);
    QTest::mouseRelease(&target, Qt::LeftButton, {}, rig.on_screen(Panel::target, {170, 100}));
    QVERIFY(rig.settles());
    ADS_NEAR(cv::norm(rig.result().source_from_target({170, 100}) - Point(170, 85)), 0, 1.5);
    QCOMPARE(rig.session().history().count(), 3);

    rig.press("Del");
    QCOMPARE(landmarks.size(), 1U);
    ADS_NEAR(landmarks[0].source.x, 70, 1);
    click_at(rig, Panel::source, {70, 95}, Qt::RightButton);
    QVERIFY(landmarks.empty());
    rig.press("Esc");
    QCOMPARE(rig.workspace().view.options().tool, Tool::none);
  }

  void the_keyboard_alone_places_a_landmark() {
    Rig rig;
    QVERIFY(rig.show_pair(0));
    rig.press("L");
    for (const Panel panel : {Panel::source, Panel::target}) {
      for (int i = 0; i < 30 && !rig.panel(panel).hasFocus(); ++i) rig.press("Tab");
      for (const char* key : {panel == Panel::source ? "Left" : "Right", "Return", "Return"})
        rig.press(key);
    }
    QCOMPARE(rig.session().corrections().landmarks.size(), 1U);
    const Landmark landmark = rig.session().corrections().landmarks[0];
    QVERIFY(landmark.target.x > landmark.source.x + 3);
  }

  void the_brush_changes_the_mask_and_the_measures() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    const QString shift = rig.readout(Measure::t);
    QVERIFY(mask_at(rig, {70, 30}) == 0 && mask_at(rig, {120, 100}) == 255);
    rig.press("B");
    QVERIFY(!rig.panel(Panel::source).content().lit.empty());
    rig.press("W");
    for (int i = 0; i < 5; ++i) rig.press("]");
    drag_over(rig, Panel::source, {50, 30}, {90, 30});
    QVERIFY(rig.settles());
    QCOMPARE(mask_at(rig, {70, 30}), 255);
    QCOMPARE(mask_at(rig, {70, 42}), 255);
    QVERIFY(rig.readout(Measure::t) != shift);

    drag_over(rig, Panel::source, {110, 100}, {130, 100}, Qt::RightButton);
    rig.press("E");
    click_at(rig, Panel::source, {70, 30});
    QVERIFY(rig.settles());
    QVERIFY(mask_at(rig, {120, 100}) == 0 && mask_at(rig, {70, 30}) == 0);
    QCOMPARE(rig.session().history().count(), 3);

    rig.choose("Remove all corrections");
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::t), shift);
  }

  void a_box_in_either_image_goes_to_the_engine_and_undoing_it_does_not() {
    Rig rig;
    Guidance given;
    rig.tamper = [&](Estimate& estimate, const Guidance& guidance) {
      given = guidance;
      if (guidance.target_box) estimate.source_from_target = {Rig::target_from_source(-50)};
    };
    QVERIFY(rig.show_pair(20));
    rig.press("C");
    drag_over(rig, Panel::target, {200, 150}, {40, 30});
    QVERIFY(rig.settles());
    drag_over(rig, Panel::source, {50, 40}, {900, 140});
    QVERIFY(rig.settles());
    ADS_NEAR(cv::norm(given.target_box->tl() - Point(40, 30)), 0, 1.5);
    ADS_NEAR(given.source_box->br().x, 239.5, 1e-9);
    QCOMPARE(rig.readout(Measure::turn), "+50.0°");

    rig.press("Del");
    QVERIFY(rig.session().corrections().prompts.source.empty());
    for (int i = 0; i < 3; ++i) rig.press("Ctrl+Z");
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(rig.engine_calls.load(), 3);
  }

  void corrections_outlast_a_reload_at_another_size() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.press("L");
    click_at(rig, Panel::source, {100, 100});
    click_at(rig, Panel::target, {100, 100});
    QVERIFY(Rig::picture(20).scaled(480, 360).save(rig.file(20)));
    QTRY_COMPARE_WITH_TIMEOUT(rig.session().scene().target.size().width, 480, 20'000);
    rig.press("Ctrl+Z");
    rig.press("Ctrl+Shift+Z");
    QVERIFY(rig.settles());
    ADS_NEAR(cv::norm(rig.result().source_from_target({200.5, 200.5}) - Point(100, 100)), 0, 1.5);
  }
};

ADS_SUITE(CorrectTest);

}  // namespace ads::test

#include "correct_test.moc"
