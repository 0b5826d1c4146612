#include <QListWidget>
#include <QWindow>

#include "tests/ui/table_gestures.h"

namespace ads::test {

class TabsTest : public QObject {
  Q_OBJECT

  static QStringList titles(const Rig& rig) {
    const auto& bar = Rig::named<QTabBar>(rig.window, "Tabs");
    QStringList all;
    for (int i = 0; i < bar.count(); ++i) all << bar.tabText(i);
    return all;
  }

  static QString list_of(const Rig& rig, const QString& name, const std::vector<int>& angles) {
    QString text = "source,target\n";
    for (const int degrees : angles) text += rig.file(0) + ',' + rig.file(degrees) + '\n';
    return rig.write(name, text.toUtf8());
  }

 private slots:
  void each_thing_has_a_tab_with_its_own_title_result_and_history() {
    Rig rig;
    QCOMPARE(titles(rig), QStringList("Start"));
    QVERIFY(rig.show_pair(20));
    rig.session().correct(
        {.sizes = sizes_of(rig.session().images()), .landmarks = {{{100, 100}, {130, 80}}}},
        "Landmark");
    rig.drop({list_of(rig, "a & b.csv", {30, 40})});
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    rig.press("Ctrl+Z");
    rig.press("Ctrl+I");
    QCOMPARE(titles(rig), QStringList({"0.png → 20.png •", "a && b.csv", "Inspection"}));

    rig.press("Ctrl+Shift+Tab");
    QVERIFY(rig.window.windowHandle()->title().startsWith("a & b.csv"));
    rig.press("Down");
    QTRY_COMPARE(rig.readout(Measure::turn), "+40.0°");
    rig.press("Ctrl+Shift+Tab");
    QVERIFY(rig.settles() && rig.result().alignment.corrected && rig.window.isWindowModified());
    rig.press("Ctrl+Z");
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    rig.press("Ctrl+W");
    QCOMPARE(titles(rig), QStringList({"a && b.csv", "Inspection"}));
    QCOMPARE(rig.readout(Measure::turn), "+40.0°");
  }

  void what_is_open_already_is_shown_in_its_tab() {
    Rig rig;
    const QString list = list_of(rig, "list.csv", {30});
    for (int again = 0; again < 2; ++again) {
      rig.drop({list});
      QVERIFY(rig.settles() && rig.banner().isEmpty() && rig.workspace().run.is_open());
      QVERIFY(rig.show_pair(20));
    }
    QCOMPARE(titles(rig), QStringList({"list.csv", "0.png → 20.png"}));
  }

  void quitting_asks_about_a_hidden_tabs_work() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.session().set_notes("Unsaved");
    QVERIFY(rig.show_pair(30));
    rig.on_question("Cancel");
    rig.press("Ctrl+Q");
    QVERIFY(rig.all_dialogs_came() && rig.window.isVisible());
    QCOMPARE(rig.session().request().notes, "Unsaved");
  }

  void the_tab_on_show_is_served_first_and_a_closed_one_no_more() {
    Rig rig;
    rig.held_angle = 20;
    rig.drop({rig.file(0), rig.file(20)});
    QTRY_COMPARE(rig.engine_calls.load(), 1);
    QVERIFY(rig.show_pair(30));
    QTRY_COMPARE(rig.engine_calls.load(), 3);  // The hidden one goes on.
    emit Rig::named<QTabBar>(rig.window, "Tabs").tabCloseRequested(0);
    QTRY_COMPARE(rig.engine_stops.load(), 2);
    QCOMPARE(titles(rig), QStringList("0.png → 30.png"));
  }

  void the_start_page_lists_recent_work() {
    Rig rig;
    rig.drop({list_of(rig, "list.csv", {30})});
    QVERIFY(rig.settles() && rig.show_pair(20));
    for (const char* key : {"Ctrl+W", "Ctrl+W"}) rig.press(key);
    auto& recent = Rig::named<QListWidget>(rig.tab(), "Recent work");
    QVERIFY(recent.isVisible() && recent.count() == 2);
    QCOMPARE(recent.item(0)->text(), "0.png → 20.png");
    QTest::mouseClick(recent.viewport(), Qt::LeftButton, {},
                      recent.visualItemRect(recent.item(1)).center());
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    QCOMPARE(titles(rig), QStringList("list.csv"));
  }
};

ADS_SUITE(TabsTest);

}  // namespace ads::test

#include "tabs_test.moc"
