#include "tests/ui/rig.h"

namespace ads::test {

class SelectTest : public QObject {
  Q_OBJECT

  static void click_at(Rig& rig, Panel panel, Point at, Qt::MouseButton button = Qt::LeftButton) {
    QTest::mouseClick(&rig.panel(panel), button, {}, rig.on_screen(panel, at));
  }

 private slots:
  void clicks_choose_add_and_remove_and_are_undone() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    const Prompt& prompt = rig.session().corrections().prompts.target;
    rig.press("C");
    click_at(rig, Panel::target, {120, 100});
    click_at(rig, Panel::target, {170, 100});
    click_at(rig, Panel::target, {120, 60}, Qt::RightButton);
    QVERIFY(rig.settles());
    QCOMPARE(prompt.clicks.size(), 3U);
    QVERIFY(prompt.clicks[1].adds && !prompt.clicks[2].adds);
    QCOMPARE(rig.result().alignment.target_mask_origin, MaskOrigin::point);
    QCOMPARE(rig.result().alignment.mask_origin, MaskOrigin::automatic);

    click_at(rig, Panel::target, {170, 100});
    QCOMPARE(prompt.clicks.size(), 2U);
    rig.press("Del");
    QVERIFY(prompt.empty());
    rig.press("Ctrl+Z");
    rig.press("Ctrl+Z");
    QCOMPARE(prompt.clicks.size(), 3U);
  }

  void the_outline_shows_before_the_alignment_ends() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.press("C");
    rig.held_angle = 20;
    click_at(rig, Panel::source, {120, 100});
    QTRY_VERIFY(!rig.session().scene().chosen.source.empty());
    QVERIFY(rig.session().busy() && !rig.session().scene().comparison);
  }

  void a_part_is_removed_from_the_automatic_object() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    const cv::Rect2d found = rig.result().alignment.source_mask.box();
    rig.press("C");
    click_at(rig, Panel::source, {170, 85}, Qt::RightButton);
    QCOMPARE(rig.session().corrections().prompts.source.box, found);
  }

  void an_alternative_is_a_click_away() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, const Guidance& guidance) {
      if (!guidance.source_mask)
        estimate.alternatives.source = {Mask::of_box({10, 10, 40, 30}, {240, 180})};
    };
    QVERIFY(rig.show_pair(20));
    click_at(rig, Panel::source, {120, 100});
    QVERIFY(rig.session().corrections().empty());
    click_at(rig, Panel::source, {30, 25});
    QVERIFY(rig.settles());
    QCOMPARE(rig.result().alignment.mask_origin, MaskOrigin::point);
    QVERIFY(rig.result().alignment.source_mask.box().contains({30, 25}));
  }

  void the_engine_aligns_what_the_brush_leaves_in_either_image() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, const Guidance& guidance) {
      const auto erased = [](const std::optional<Mask>& mask) {
        return mask && mask->at_image_size()(100, 120) == 0;
      };
      const int degrees =
          20 + (erased(guidance.source_mask) ? 10 : 0) + (erased(guidance.target_mask) ? 20 : 0);
      estimate.source_from_target = {Rig::target_from_source(-degrees)};
    };
    QVERIFY(rig.show_pair(20));
    rig.press("E");
    click_at(rig, Panel::target, {120, 100});
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+40.0°");
    QCOMPARE(rig.result().alignment.target_mask_origin, MaskOrigin::painted);
    click_at(rig, Panel::source, {120, 100});
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+50.0°");
  }

  void a_choice_is_saved_and_opens_without_the_engine() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.press("C");
    click_at(rig, Panel::source, {120, 100});
    rig.press("B");
    click_at(rig, Panel::target, {30, 30});
    QVERIFY(rig.settles());
    const QString path = rig.folder.filePath("work.ads");
    QVERIFY(rig.session().save(path, Convention::object, {}));

    Rig other;
    other.drop({path});
    QVERIFY(other.settles() && other.session().has_result());
    QCOMPARE(other.engine_calls.load(), 0);
    QCOMPARE(other.session().corrections(), rig.session().corrections());
    const Alignment& opened = other.result().alignment;
    QVERIFY(opened.mask_origin == MaskOrigin::point &&
            opened.target_mask_origin == MaskOrigin::painted);
    QCOMPARE(opened.selector, "grabcut");
    QCOMPARE(opened.target_mask.at_image_size()(30, 30), 255);
  }
};

ADS_SUITE(SelectTest);

}  // namespace ads::test

#include "select_test.moc"
