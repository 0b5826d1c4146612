#include <QApplication>
#include <QInputDialog>
#include <QListWidget>

#include "tests/support/pdf_text.h"
#include "tests/ui/marked.h"
#include "tests/ui/table_gestures.h"

namespace ads::test {

// The user dismisses, rewords, names and orders findings.
class LastWordTest : public QObject {
  Q_OBJECT

  static QString spotted(const Rig& rig) {
    return marked_file(rig, 0, "spots.png",
                       {{{100, 104, 9, 9}, Qt::blue}, {{136, 86, 6, 6}, Qt::black}});
  }

  static QListWidget& cards(const Rig& rig) {
    return Rig::named<QListWidget>(rig.tab(), "Findings of appearance");
  }

  static QStringList listed(const Rig& rig) {
    QStringList texts;
    for (int row = 0; row < cards(rig).count(); ++row) texts << cards(rig).item(row)->text();
    return texts;
  }

  static void answer_with(Rig& rig, const QString& words) {
    rig.on_dialog("QInputDialog", [words](QDialog& dialog) {
      qobject_cast<QInputDialog*>(&dialog)->setTextValue(words);
      dialog.accept();
    });
  }

  static void give_words(Rig& rig, const QString& key, const QString& words) {
    answer_with(rig, words);
    rig.press(key);
  }

 private slots:
  void each_edit_shows_at_once_and_can_be_undone() {
    Rig rig;
    rig.drop({rig.file(0), spotted(rig)});
    QVERIFY(rig.settles());
    const QStringList own = listed(rig);
    const QString sentence = rig.label("sentence");
    const Measures measures = rig.result().measures.object;
    QCOMPARE(own.size(), 2);

    for (const char* key : {".", ".", "Ctrl+Shift+Up"}) rig.press(key);
    QCOMPARE(listed(rig), QStringList({own[1], own[0]}));
    give_words(rig, "Shift+F2", "Shoulders");
    QVERIFY2(listed(rig)[0].startsWith("Shoulders: a "), qPrintable(listed(rig)[0]));
    give_words(rig, "F2", "<b>chipped & worn");
    QVERIFY(rig.label("sentence").startsWith("Shoulders: <b>chipped & worn. "));
    rig.press("Shift+Del");
    QCOMPARE(listed(rig), QStringList(own[0]));
    QCOMPARE(rig.result().measures.object.worst, measures.worst);
    QVERIFY(Rig::click(rig.window, "Restore 1 dismissed"));
    QCOMPARE(listed(rig), QStringList({"Shoulders: <b>chipped & worn", own[0]}));

    for (int edit = 0; edit < 5; ++edit) rig.press("Ctrl+Z");
    QCOMPARE(listed(rig), own);
    QCOMPARE(rig.label("sentence"), sentence);
    QVERIFY(!rig.window.isWindowModified() && rig.engine_calls == 1);
  }

  void a_findings_own_menu_edits_it_and_a_file_keeps_that() {
    Rig rig;
    rig.drop({rig.file(0), spotted(rig)});
    QVERIFY(rig.settles());
    const QStringList own = listed(rig);
    const QRect card = cards(rig).visualItemRect(cards(rig).item(0));
    QTest::mouseClick(cards(rig).viewport(), Qt::LeftButton, {},
                      {card.right() - 4, card.center().y()});
    QMenu* menu = cards(rig).findChild<QMenu*>();
    QVERIFY(menu && !rig.workspace().view.finding());
    QTest::keyClick(menu, Qt::Key_D);
    QTRY_COMPARE(listed(rig), QStringList(own[1]));
    QTRY_VERIFY(!cards(rig).findChild<QMenu*>());
    QContextMenuEvent asked(QContextMenuEvent::Mouse, card.center(), {});
    QApplication::sendEvent(cards(rig).viewport(), &asked);
    answer_with(rig, "A chip");
    QTest::keyClick(cards(rig).findChild<QMenu*>(), Qt::Key_R);
    QTRY_COMPARE(listed(rig), QStringList("A chip"));
    QVERIFY(rig.window.isWindowModified());

    rig.on_file_dialog(rig.folder.filePath("edited.ads"));
    rig.press("Ctrl+S");
    rig.press("Ctrl+W");
    rig.drop({rig.folder.filePath("edited.ads")});
    QVERIFY(rig.settles());
    QCOMPARE(listed(rig), QStringList("A chip"));

    QVERIFY(Rig::click(rig.window, "Restore 1 dismissed"));
    rig.drop({rig.folder.filePath("edited.ads")});
    QVERIFY(rig.settles() && rig.window.isWindowModified() && listed(rig).size() == 2);
  }

  void a_rows_sentence_follows_the_edits_under_every_method() {
    Rig rig;
    rig.drop(
        {rig.write("list.csv", ("source,target\n" + rig.file(0) + ',' + spotted(rig)).toUtf8())});
    QVERIFY(rig.settles());
    rig.choose("perspective pose");
    QVERIFY(rig.settles());
    rig.press(".");
    give_words(rig, "F2", "A chip");
    rig.choose("affine pose");
    QTRY_COMPARE(cells(rig, "Finding"), QStringList("A chip"));
  }

  void a_list_keeps_the_words_and_its_table_and_report_print_them() {
    Rig rig;
    const QString list = rig.write(
        "list.csv",
        ("source,target\n" + rig.file(0) + ',' + spotted(rig) + "\n0.png," + rig.file(9)).toUtf8());
    rig.drop({list});
    QVERIFY(rig.settles());
    rig.press(".");
    give_words(rig, "F2", "The glaze has run");
    QVERIFY(cells(rig, "Summary")[0].startsWith("The glaze has run. "));
    for (const char* key : {".", "Shift+Del", "Down"}) rig.press(key);  // The words stay the same.
    QVERIFY(rig.settles());
    rig.press("Ctrl+W");

    rig.drop({list});
    QTRY_COMPARE(cells(rig, "Finding")[0], "The glaze has run");
    QVERIFY(rig.settles());
    rig.on_file_dialog(rig.folder.filePath("report.pdf"));
    rig.choose("Strongest findings…");
    const QString report = pdf_text(rig.folder.filePath("report.pdf"));
    QCOMPARE(report.count("The glaze has run"), 2);
    ADS_CONTAINS(report, "findings edited");
  }
};

ADS_SUITE(LastWordTest);

}  // namespace ads::test

#include "last_word_test.moc"
