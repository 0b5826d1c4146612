#include <QApplication>
#include <QClipboard>

#include "core/base/files.h"
#include "core/measure/result_json.h"
#include "tests/ui/rig.h"

namespace ads::test {

class KeepTest : public QObject {
  Q_OBJECT

  static void add_landmark(Rig& rig) {
    rig.press("L");
    QTest::mouseClick(&rig.panel(Panel::source), Qt::LeftButton, {},
                      rig.on_screen(Panel::source, {150, 90}));
    QTest::mouseClick(&rig.panel(Panel::target), Qt::LeftButton, {},
                      rig.on_screen(Panel::target, {150, 110}));
    rig.press("Esc");
    QVERIFY(rig.settles());
  }

  // Saves a corrected pair as work.ads in the rig's folder.
  static QString saved_work(Rig& rig) {
    QString path = rig.folder.filePath("work.ads");
    rig.drop({rig.file(0, "images/a.png"), rig.file(20, "images/b.png")});
    if (!rig.settles()) return {};
    add_landmark(rig);
    rig.on_file_dialog(path.chopped(4));
    rig.press("Ctrl+S");
    return path;
  }

  static EngineFactory no_engine() {
    return [](auto&&...) -> std::unique_ptr<Engine> { throw Error("There is no model."); };
  }

 private slots:
  void a_saved_comparison_reopens_with_the_same_numbers_without_an_engine() {
    Rig rig;
    const QString path = saved_work(rig);
    QVERIFY(!rig.window.isWindowModified());
    rig.choose("paper convention");
    rig.press("M");
    rig.press("N");
    QTest::keyClicks(QApplication::focusWidget(), "<b>x & g 1");
    QVERIFY(rig.window.isWindowModified());
    rig.press("Ctrl+S");
    QVERIFY(!rig.window.isWindowModified());

    Rig later(no_engine());
    later.drop({path});
    QVERIFY(later.settles() && later.session().has_result());
    QCOMPARE(to_json(later.result().measures.paper), to_json(rig.result().measures.paper));
    QCOMPARE(later.readout(Measure::turn), rig.readout(Measure::turn));
    QVERIFY(later.label("origin").contains("corrected by hand · paper convention"));
    QVERIFY(later.workspace().view.options().overlays.mask && !later.window.isWindowModified());
    const auto& notes = Rig::named<QPlainTextEdit>(later.tab(), "Notes");
    QVERIFY(notes.isVisible());
    QCOMPARE(notes.toPlainText(), "<b>x & g 1");

    later.choose("Remove all corrections");
    QVERIFY(later.settles());
    ADS_NEAR(later.result().measures.object.pose.theta, 20, 1e-6);
  }

  void pasted_images_are_kept_in_the_file() {
    Rig rig;
    for (const int degrees : {0, 15}) {
      QApplication::clipboard()->setImage(Rig::picture(degrees));
      rig.press("Ctrl+V");
    }
    QTRY_VERIFY(rig.session().has_result());
    rig.on_file_dialog(rig.folder.filePath("pasted.ads"));
    rig.press("Ctrl+S");
    Rig later(no_engine());
    later.drop({rig.folder.filePath("pasted.ads")});
    QVERIFY(later.settles() && later.session().has_result());
    QCOMPARE(to_json(later.result().measures.object), to_json(rig.result().measures.object));
  }

  void moved_images_are_reported_and_located() {
    Rig rig;
    const QString path = saved_work(rig);
    QVERIFY(QDir(rig.folder.path()).rename("images", "moved"));
    Rig later(no_engine());
    later.drop({path});
    QTRY_VERIFY(later.banner().contains("The source of “work.ads” is no longer at"));
    later.on_file_dialog(rig.file(5));
    QVERIFY(Rig::click(later.window, "Locate…"));
    QTRY_VERIFY(later.banner().contains("is not the image that was saved"));
    later.on_file_dialog(rig.folder.filePath("moved/a.png"));
    QVERIFY(Rig::click(later.window, "Locate…"));
    QTRY_VERIFY(later.session().has_result());
    QCOMPARE(later.readout(Measure::d), rig.readout(Measure::d));
    QVERIFY(later.window.isWindowModified());
  }

  void a_changed_image_is_reported_and_can_be_compared_anew() {
    Rig rig;
    const QString path = saved_work(rig);
    QVERIFY(rig.show_pair(1));
    rig.file(25, "images/b.png");
    rig.drop({path});
    QTRY_VERIFY(rig.banner().contains("The target of “work.ads” has changed"));
    QCOMPARE(rig.readout(Measure::turn), "+1.0°");
    const int calls = rig.engine_calls;
    QVERIFY(Rig::click(rig.window, "Compare it as it is now"));
    QVERIFY(rig.settles());
    QCOMPARE(rig.engine_calls.load(), calls + 1);
    QCOMPARE(rig.session().corrections().landmarks.size(), 1U);
  }

  void unsaved_corrections_are_never_dropped_without_asking() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    add_landmark(rig);
    const std::vector<std::function<void()>> ways_out{
        [&] { rig.drop({rig.file(5)}); }, [&] { rig.press("X"); }, [&] { rig.press("Ctrl+Q"); },
        [&] { rig.press("Ctrl+W"); }};
    for (const auto& leave : ways_out) {
      rig.on_question("Cancel");
      leave();
      QTRY_VERIFY(rig.all_dialogs_came());
      QVERIFY(rig.settles() && rig.window.isVisible() && rig.result().alignment.corrected);
    }
    rig.on_question("Save");
    rig.on_file_dialog(rig.folder.filePath("kept.ads"));
    rig.drop({rig.file(5)});
    QVERIFY(rig.settles());
    QCOMPARE(read_document(rig.folder.filePath("kept.ads")).pair.corrections.landmarks.size(), 1U);

    add_landmark(rig);
    rig.on_question("Discard");
    rig.press("Ctrl+Q");
    QVERIFY(!rig.window.isVisible());
  }

  void a_failed_save_keeps_the_work_and_the_window() {
    Rig rig;
    const QString path = saved_work(rig);
    add_landmark(rig);
    rig.choose("Remove all corrections");
    QVERIFY(rig.settles());
    QVERIFY(QFile::remove(path) && QDir().mkdir(path));
    rig.on_question("Save");
    rig.press("Ctrl+Q");
    QVERIFY(rig.banner().startsWith("Cannot write “" + path));
    QVERIFY(rig.window.isVisible() && rig.window.isWindowModified());
    rig.on_file_dialog(rig.folder.filePath("work.2"));
    rig.press("Ctrl+Shift+S");
    QVERIFY(rig.banner().contains("must end in .ads") && rig.window.isWindowModified());
  }

  void a_damaged_file_is_refused_inline() {
    Rig rig;
    const QString path = saved_work(rig);
    rig.drop({rig.write("cut.ads", read_file(path).left(500))});
    QTRY_VERIFY(rig.banner().contains("cut.ads”: it is not a saved comparison"));
    QVERIFY(rig.session().has_result());
  }
};

ADS_SUITE(KeepTest);

}  // namespace ads::test

#include "keep_test.moc"
