#include <QApplication>

#include "core/image/image_file.h"
#include "tests/support/file_replacer.h"
#include "tests/ui/table_gestures.h"

namespace ads::test {

// Whatever the user does while work is under way, no number is left stale and no edit is lost.
// Only the event loop delivers that work, so steps with no turn of it between them come first.
class StalenessTest : public QObject {
  Q_OBJECT

  static std::optional<double> turn_in_row(const Rig& rig, size_t row) {
    const std::optional<PairResult>& result = rig.workspace().run.results()[row];
    return result ? std::optional(std::round(result->measures.object.pose.theta)) : std::nullopt;
  }

  // Its rows turn by 10°, 20° and again 10°, and all are computed.
  static void open_list(Rig& rig) {
    for (const int degrees : {0, 10, 20}) rig.file(degrees);
    rig.drop({rig.write("list.csv", "source,target\n0.png,10.png\n0.png,20.png\n0.png,10.png\n")});
    QTRY_COMPARE(rig.label("count"), "3 pairs · all computed");
    QVERIFY(rig.settles());
  }

  static void add_landmark(Rig& rig) {
    Corrections next = rig.session().corrections();
    next.landmarks.push_back({{150, 90}, {150, 110}});
    rig.session().correct(next, "adding a landmark");
  }

  static QString mask_file(const Rig& rig) {
    QString path = rig.folder.filePath("mask.png");
    write_png(path, to_qimage(Mask::of_box({99.5, 69.5, 40, 40}, {240, 180}).pixels()));
    return path;
  }

 private slots:
  void a_row_that_is_left_just_after_a_box_gets_its_new_numbers() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, const Guidance& guidance) {
      if (guidance.source_box) estimate.source_from_target = {Rig::target_from_source(-50)};
    };
    open_list(rig);
    rig.press("C");
    rig.held_angle = 10;
    Rig::drag(rig.panel(Panel::source), rig.on_screen(Panel::source, {50, 40}),
              rig.on_screen(Panel::source, {190, 140}));
    rig.press("Down");
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    QVERIFY(!turn_in_row(rig, 0));
    rig.held_angle = -1;
    QTRY_COMPARE(turn_in_row(rig, 0), 50.0);
    QCOMPARE(rig.label("count"), "3 pairs · all computed");
  }

  void every_row_of_a_file_that_changes_gets_new_numbers() {
    Rig rig;
    open_list(rig);
    rig.file(35, "10.png");
    QTRY_COMPARE_WITH_TIMEOUT(turn_in_row(rig, 2), 35.0, 20'000);
    QCOMPARE(turn_in_row(rig, 0), 35.0);
    QCOMPARE(turn_in_row(rig, 1), 20.0);
  }

  void an_image_that_is_replaced_while_it_is_read_gives_the_new_numbers() {
    for (const int opening : {1, 2, 3}) {
      Rig rig;
      const auto large = [&](int degrees, const QString& name) {
        write_png(rig.folder.filePath(name), Rig::picture(degrees).scaled(1920, 1440));
        return rig.folder.filePath(name);
      };
      const QString target = large(20, "target.png");
      const FileReplacer replacer(target, large(40, "next.png"), opening);
      rig.drop({rig.file(0), target});
      QTRY_VERIFY_WITH_TIMEOUT(replacer.done(), 20'000);
      QTRY_COMPARE_WITH_TIMEOUT(rig.readout(Measure::turn), "+40.0°", 20'000);
    }
  }

  void an_edit_made_while_another_pair_loads_is_not_dropped_without_asking() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.tab().opener().open_paths({rig.file(30)});
    add_landmark(rig);
    rig.on_question("Cancel");
    QVERIFY(rig.settles() && rig.all_dialogs_came());
    QCOMPARE(rig.session().scene().target_name, "20.png");
    QVERIFY(rig.result().alignment.corrected);

    rig.session().history().undo();
    rig.tab().opener().open_paths({rig.file(30)});
    rig.session().set_notes("Just in time");
    rig.on_question("Save");
    rig.on_file_dialog(rig.folder.filePath("kept.ads"));
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    QCOMPARE(read_document(rig.folder.filePath("kept.ads")).notes, "Just in time");
  }

  void a_correction_made_while_its_own_row_loads_again_stays() {
    Rig rig;
    open_list(rig);
    table(rig).step(1);
    table(rig).step(-1);
    add_landmark(rig);
    QVERIFY(rig.settles());
    QCOMPARE(rig.session().corrections().landmarks.size(), 1U);
    QVERIFY(rig.workspace().run.results()[0]->corrected);
  }

  void choosing_a_mask_keeps_the_landmarks_and_the_notes() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    add_landmark(rig);
    rig.session().set_notes("The spout");
    rig.on_file_dialog(mask_file(rig));
    rig.choose("Use a source mask…");
    QVERIFY(rig.settles());
    ADS_CONTAINS(rig.label("origin"), "mask from file · corrected by hand");
    ADS_NEAR(cv::norm(rig.result().source_from_target({150, 110}) - Point(150, 90)), 0, 1e-3);
    QCOMPARE(rig.session().request().notes, "The spout");
    rig.press("Ctrl+Z");
    QVERIFY(rig.session().corrections().empty());
  }

  void a_row_keeps_the_mask_that_was_chosen_for_it() {
    Rig rig;
    open_list(rig);
    rig.session().set_mask(mask_file(rig));
    QVERIFY(rig.settles());
    for (const int rows : {1, -1}) {
      table(rig).step(rows);
      QVERIFY(rig.settles());
    }
    QCOMPARE(rig.result().alignment.mask_origin, MaskOrigin::file);
    QCOMPARE(rig.workspace().run.results()[0]->mask_origin, MaskOrigin::file);
  }

  void best_is_for_the_pair_on_show_and_stays_with_its_row_and_its_file() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, const Guidance& guidance) {
      if (guidance.quality == Quality::fast) return;
      estimate.source_from_target = {Rig::target_from_source(-11)};
    };
    open_list(rig);
    rig.press("Q");
    rig.press("Down");
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    QTRY_COMPARE(turn_in_row(rig, 0), 11.0);
    QCOMPARE(turn_in_row(rig, 2), 10.0);
    rig.press("Up");
    QTRY_COMPARE(rig.readout(Measure::turn), "+11.0°");
    rig.session().save(rig.folder.filePath("best.ads"), Convention::object, {});

    Rig later;
    later.drop({rig.folder.filePath("best.ads")});
    QTRY_VERIFY(later.label("origin").contains("best quality"));
    QCOMPARE(later.engine_calls.load(), 0);
    later.press("Q");
    QTRY_COMPARE(later.readout(Measure::turn), "+10.0°");
  }

  void a_correction_does_not_start_the_engine_over() {
    Rig rig;
    rig.held_angle = 20;
    rig.drop({rig.file(0), rig.file(20)});
    QTRY_COMPARE(rig.engine_calls.load(), 1);
    add_landmark(rig);
    rig.held_angle = -1;
    QVERIFY(rig.settles() && rig.result().alignment.corrected);
    QCOMPARE(rig.engine_calls.load(), 1);
  }

  void notes_are_saved_before_there_is_a_result() {
    const auto no_model = [](auto&&...) -> std::unique_ptr<Engine> { throw Error("No model."); };
    Rig rig(no_model);
    QVERIFY(!rig.show_pair(20));
    rig.press("N");
    QTest::keyClicks(QApplication::focusWidget(), "Ask about the lid");
    rig.on_file_dialog(rig.folder.filePath("early.ads"));
    rig.press("Ctrl+S");
    QCOMPARE(rig.banner(), "");
    QVERIFY(!rig.window.isWindowModified());

    Rig later;
    later.drop({rig.folder.filePath("early.ads")});
    QTRY_COMPARE(later.readout(Measure::turn), "+20.0°");
    QCOMPARE(Rig::named<QPlainTextEdit>(later.tab(), "Notes").toPlainText(), "Ask about the lid");
  }

  void saving_straight_after_a_correction_saves_its_result() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    add_landmark(rig);
    rig.session().save(rig.folder.filePath("quick.ads"), Convention::object, {});
    const Warp warp =
        read_document(rig.folder.filePath("quick.ads")).pair.saved->shown.source_from_target;
    ADS_NEAR(cv::norm(warp({150, 110}) - Point(150, 90)), 0, 1e-3);
  }

  void a_brushed_mask_is_reported_as_painted() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, auto&) { estimate.source_mask = {}; };
    open_list(rig);
    ADS_CONTAINS(rig.label("origin"), "whole picture");
    rig.press("B");
    QTest::mouseClick(&rig.panel(Panel::source), Qt::LeftButton, {},
                      rig.on_screen(Panel::source, {120, 95}));
    QVERIFY(rig.settles());
    ADS_CONTAINS(rig.label("origin"), "painted mask");
    QCOMPARE(origin_name(rig.workspace().run.results()[0]->mask_origin), "painted");
  }
};

ADS_SUITE(StalenessTest);

}  // namespace ads::test

#include "staleness_test.moc"
