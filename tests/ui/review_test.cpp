#include <cstdio>

#include <QDir>
#include <QProcess>

#include "core/base/files.h"
#include "tests/support/size_limit.h"
#include "tests/ui/table_gestures.h"
#include "ui/export/figure_preview.h"

namespace ads::test {

// The work on a list lasts, and its numbers never outlive their files.
class ReviewTest : public QObject {
  Q_OBJECT

  static constexpr auto kListToReview = "ADS_TEST_REVIEW_UNTIL_KILLED";
  static constexpr int kLongList = 60;

  // In the folder "set", row N turns by N + 1 times `step` degrees.
  static QString list_of(const Rig& rig, int rows = 4, int step = 10) {
    QByteArray text = "source,target\n";
    rig.file(0, "set/0.png");
    for (int degrees = step; degrees <= rows * step; degrees += step) {
      rig.file(degrees, QString("set/%1.png").arg(degrees));
      text += QString("0.png,%1.png\n").arg(degrees).toUtf8();
    }
    return rig.write("set/list.csv", text);
  }

  static void write_note(Rig& rig, const QString& text) {
    auto& notes = Rig::named<QPlainTextEdit>(rig.tab(), "Notes");
    if (!notes.isVisible()) rig.press("N");
    notes.setFocus();
    QTest::keyClicks(&notes, text);
    rig.tab().findChild<RunDock*>()->focus_rows();
  }

  static void brush(Rig& rig) {
    rig.press("B");
    Rig::drag(rig.panel(Panel::source), rig.on_screen(Panel::source, {90, 70}),
              rig.on_screen(Panel::source, {150, 70}));
    rig.press("Esc");
    QVERIFY(rig.settles() && rig.result().alignment.corrected);
  }

  // Row 1 is brushed and accepted, row 2 has a note and is rejected, and row 3 is on show.
  static void review(Rig& rig, const QString& list) {
    rig.drop({list});
    QVERIFY(rig.settles() && computes_all(rig));
    brush(rig);
    rig.press("A");
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    write_note(rig, "=Chipped, \"badly\"");
    rig.press("R");
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    QCOMPARE(rig.label("review"), "✓ 1  ✗ 1");
  }

  static void expect_review(Rig& rig) {
    QTRY_COMPARE(cells(rig, "turn"), QStringList({"+10.0°", "+20.0°", "+30.0°", "+40.0°"}));
    QCOMPARE(cells(rig, "✓"), QStringList({"✓", "✗✎", "", ""}));
    QTRY_COMPARE(cells(rig, "Status").first(2), QStringList({"corrected", "reliable"}));
    QCOMPARE(cells(rig, "Notes")[1], "=Chipped, \"badly\"");
    QCOMPARE(table(rig).currentIndex().row(), 2);
  }

  static std::unique_ptr<Engine> no_engine(const QString&, const DownloadProgress&,
                                           std::stop_token) {
    throw Error("No model.");
  }

  // It prints each row's number once the keys for that row have been pressed.
  static void review_until_killed(const QString& list) {
    Rig rig;
    rig.drop({list});
    for (int row = 0; row < kLongList && rig.settles(); ++row) {
      if (row == 1) brush(rig);
      write_note(rig, QString("note %1").arg(row));
      rig.press(row % 2 == 0 ? "A" : "R");
      std::printf("reviewed %d\n", row);
      std::fflush(stdout);
    }
    QTest::qWait(60'000);
  }

 private slots:
  void initTestCase() {
    if (!qEnvironmentVariableIsSet(kListToReview)) return;
    review_until_killed(qEnvironmentVariable(kListToReview));
    QFAIL("It was not killed.");
  }

  void a_review_is_back_after_a_restart_without_the_engine() {
    Rig rig;
    const QString list = list_of(rig);
    review(rig, list);
    const QStringList appearance = cells(rig, "a");
    QVERIFY(!rig.window.isWindowModified());
    rig.press("Ctrl+W");  // It asks nothing.

    Rig later(no_engine);
    later.drop({list});
    expect_review(later);
    QCOMPARE(cells(later, "a"), appearance);
    later.choose("paper convention");
    QVERIFY(!cells(later, "a").contains(""));
  }

  void rows_of_another_model_or_precision_are_outdated_until_they_are_computed_again() {
    Rig rig;
    const QString list = list_of(rig, 6);
    rig.drop({list});
    QVERIFY(rig.settles() && computes_all(rig));
    rig.press("Ctrl+W");

    for (const auto member : {&EngineInfo::precision, &EngineInfo::features}) {
      Rig later;
      later.engine_info.*member = "another";
      later.held_angle = 10;
      QStringList ever_shown;
      connect(&later.workspace().run, &Run::progressed, &later.window,
              [&] { ever_shown += cells(later, "Status"); });
      later.drop({list});
      QTRY_COMPARE(cells(later, "Status"), QStringList(6, "outdated"));
      QVERIFY(!ever_shown.contains("reliable"));
      QCOMPARE(cells(later, "turn")[5], "+60.0°");
      QCOMPARE(later.label("count"), "6 pairs · 0 computed · 6 outdated");
      later.held_angle = -1;
      QVERIFY(later.settles() && computes_all(later));
      QTRY_COMPARE(cells(later, "Status"), QStringList(6, "reliable"));
      disconnect(&later.workspace().run, nullptr, &later.window, nullptr);
    }
  }

  void a_rows_annotations_are_kept() {
    Rig rig;
    const QString list = list_of(rig);
    rig.drop({list});
    QVERIFY(rig.settles());
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      auto& preview = Rig::named<FigurePreview>(dialog, "Preview");
      Rig::drag(preview, *preview.position_of(0, Panel::source, {0.4, 0.4}),
                *preview.position_of(0, Panel::source, {0.6, 0.6}));
      dialog.close();
    });
    rig.press("Ctrl+E");
    const Annotations drawn = rig.session().request().annotations;
    QCOMPARE(drawn.size(), 1U);
    rig.press("Down");
    QTRY_VERIFY(rig.session().request().annotations.empty());
    rig.press("Ctrl+W");

    Rig later;
    later.drop({list});
    QVERIFY(later.settles());
    later.press("Up");
    QTRY_COMPARE(later.session().request().annotations, drawn);
  }

  void a_kill_in_the_middle_of_a_review_loses_nothing() {
    Rig rig(no_engine);
    const QString list = list_of(rig, kLongList, 1);
    QProcess child;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(kListToReview, list);
    environment.insert("TMPDIR", rig.folder.path());
    child.setProcessEnvironment(environment);
    child.start(QCoreApplication::applicationFilePath(), {"review_test"});
    QByteArray said;
    while (!said.contains("reviewed 5") && child.waitForReadyRead(120'000)) said += child.readAll();
    child.kill();
    QVERIFY(child.waitForFinished() && child.exitStatus() == QProcess::CrashExit);
    const qsizetype done = (said + child.readAll()).count("reviewed ");
    QVERIFY2(done >= 6 && done < kLongList, said);

    rig.drop({list});
    QTRY_VERIFY(!cells(rig, "Status").contains("checking"));
    QVERIFY(rig.label("review").startsWith("✓"));
    for (int row = 0; row < done; ++row) {
      QCOMPARE(cells(rig, "✓")[row], row % 2 == 0 ? "✓✎" : "✗✎");
      QCOMPARE(cells(rig, "Notes")[row], QString("note %1").arg(row));
      QCOMPARE(cells(rig, "turn")[row], QString("+%1.0°").arg(row + 1));
    }
    QCOMPARE(cells(rig, "Status")[1], "corrected");
    QCOMPARE(rig.workspace().run.rows().work(1).choices->corrections.strokes.at(0).points.size(),
             5U);
    QVERIFY(table(rig).currentIndex().row() >= done - 1);
  }

  void a_review_follows_its_folder_and_its_rows() {
    Rig rig;
    const QString mask = rig.folder.filePath("set/mask.png");
    review(rig, list_of(rig));
    QVERIFY(Rig::picture(0).createHeuristicMask().save(mask));
    rig.on_file_dialog(mask);
    rig.choose("Use a source mask…");
    QVERIFY(rig.settles() && rig.result().alignment.mask_origin == MaskOrigin::file);
    rig.press("Ctrl+W");

    // A copy has other dates than its original, and the same contents.
    Rig later;
    const QDir from(rig.folder.filePath("set"));
    for (const QString& name : from.entryList(QDir::Files))
      later.write(name, read_file(from.filePath(name)));
    QVERIFY(QDir(from).removeRecursively());
    later.held_angle = 30;
    later.drop({later.folder.filePath("list.csv")});
    expect_review(later);
    QCOMPARE(later.session().latest_images().source.mask.path, later.folder.filePath("mask.png"));
    later.press("Ctrl+W");

    later.held_angle = -1;
    later.drop(
        {later.write("list.csv", "source,target\n0.png,20.png\n10.png,20.png\n0.png,10.png\n")});
    QTRY_COMPARE(cells(later, "✓"), QStringList({"✗✎", "", "✓"}));
    QTRY_VERIFY(later.banner().contains("pairs that the list no longer has: 1"));
    later.press("Down");
    later.press("Down");
    QTRY_COMPARE(later.session().corrections().strokes.size(), 1U);
  }

  void the_folder_of_a_lists_images_is_asked_for_once() {
    Rig rig;
    const QString list = rig.write("list.csv", read_file(list_of(rig)));
    rig.drop({list});
    rig.on_file_dialog(rig.folder.filePath("set"));
    QVERIFY(Rig::click(rig.window, "Choose their folder…") && rig.settles());
    rig.press("Ctrl+W");
    Rig later;
    later.drop({list});
    QTRY_COMPARE(later.readout(Measure::turn), "+10.0°");
  }

  void a_changed_input_is_marked_and_never_has_its_old_numbers() {
    Rig rig;
    const QString list = list_of(rig);
    review(rig, list);
    rig.press("Ctrl+W");
    // Of the same date too, as after `cp -p`.
    QFile changed(rig.folder.filePath("set/20.png"));
    const QDateTime date = QFileInfo(changed).lastModified();
    rig.file(25, "set/20.png");
    QVERIFY(changed.open(QIODevice::Append) &&
            changed.setFileTime(date, QFile::FileModificationTime));

    Rig later(no_engine);
    QStringList ever_shown;
    connect(&later.workspace().run, &Run::progressed, this,
            [&] { ever_shown += cells(later, "turn"); });
    later.drop({list});
    QTRY_COMPARE(cells(later, "Status")[1], "input changed");
    QCOMPARE(cells(later, "✓")[1], "?✎");
    QCOMPARE(later.label("count"), "4 pairs · 3 computed · 1 changed");
    QVERIFY(ever_shown.contains("+40.0°") && !ever_shown.contains("+20.0°"));

    // While it is open, in rows that are not on show.
    rig.file(45, "set/40.png");
    QVERIFY(QFile::rename(rig.folder.filePath("set/10.png"), rig.folder.filePath("away.png")));
    QTRY_COMPARE(cells(later, "Status"),
                 QStringList({"file missing", "input changed", "reliable", "input changed"}));
    QCOMPARE(cells(later, "turn"), QStringList({"", "", "+30.0°", ""}));
    QVERIFY(QFile::rename(rig.folder.filePath("away.png"), rig.folder.filePath("set/10.png")));
    QTRY_COMPARE(cells(later, "turn")[0], "+10.0°");
    later.press("Ctrl+W");

    rig.drop({list});
    QVERIFY(rig.settles());
    if (Rig::click(rig.window, "Compute all")) QTRY_VERIFY(!rig.workspace().run.computing_all());
    QTRY_COMPARE(cells(rig, "turn"), QStringList({"+10.0°", "+25.0°", "+30.0°", "+45.0°"}));
    QCOMPARE(cells(rig, "✓")[1], "?✎");
  }

  void an_export_straight_after_a_change_has_no_old_numbers() {
    Rig rig;
    review(rig, list_of(rig));
    rig.held_angle = 45;  // Or the row may have its new numbers by the time the dialog closes.
    rig.file(45, "set/40.png");
    rig.on_file_dialog(rig.folder.filePath("out.csv"));
    rig.choose("Export table…");
    const QString text = read_file(rig.folder.filePath("out.csv"));
    ADS_CONTAINS(text, ",corrected,review,notes,");
    ADS_CONTAINS(text, ",false,rejected,\"'=Chipped, \"\"badly\"\"\",");
    QVERIFY2(text.contains("30.png") && !text.contains("40.png"), qPrintable(text));
  }

  void a_row_whose_file_changes_while_it_is_computed_is_computed_again() {
    std::atomic<bool> begun = false;
    std::atomic<bool> changed = false;
    QStringList ever_shown;
    Rig rig;
    rig.tamper = [&](Estimate& estimate, const Guidance&) {
      if (estimate.source_from_target->affine.linear(0, 0) > std::cos(35 * CV_PI / 180)) return;
      begun = true;
      while (!changed) QThread::msleep(1);
    };
    connect(&rig.workspace().run, &Run::progressed, this,
            [&] { ever_shown += cells(rig, "turn"); });
    rig.drop({list_of(rig)});
    QVERIFY(rig.settles());
    rig.workspace().run.compute_all(true);
    const bool in_work = QTest::qWaitFor([&] { return begun.load(); }, 60'000);
    rig.file(45, "set/40.png");
    changed = true;
    QVERIFY(in_work);
    QTRY_COMPARE(cells(rig, "turn")[3], "+45.0°");
    QVERIFY(!ever_shown.contains("+40.0°"));
  }

  void marks_go_to_all_selected_rows_and_can_be_cleared() {
    Rig rig;
    rig.drop({list_of(rig)});
    QVERIFY(rig.settles());
    for (const char* key : {"A", "A", "R", "R", "A"}) rig.press(key);  // Faster than they load.
    QCOMPARE(cells(rig, "✓"), QStringList({"✓", "✓", "✗", "✓"}));
    rig.press("Backspace");
    QCOMPARE(cells(rig, "✓")[3], "");
    QVERIFY(rig.settles());
    rig.press("Shift+Up");
    rig.press("Shift+Up");
    rig.press("R");
    QCOMPARE(cells(rig, "✓"), QStringList({"✓", "✗", "✗", "✗"}));
  }

  void a_second_window_says_that_it_does_not_save_and_asks_before_closing() {
    Rig rig;
    const QString list = list_of(rig);
    review(rig, list);
    Rig second;
    second.drop({list});
    expect_review(second);
    QTRY_VERIFY(second.banner().contains("another window or tab has this list open"));
    QCOMPARE(second.label("review"), "Not being saved");
    second.press("A");
    second.on_question("Cancel");
    second.press("Ctrl+W");
    QVERIFY(second.all_dialogs_came() && second.workspace().run.is_open());
    QCOMPARE(read_review(list + ".ads-review", open_pair_list(list)).work.size(), 2U);
  }

  void work_that_met_a_full_disk_is_saved_once_there_is_room() {
    Rig rig;
    const QString list = list_of(rig);
    review(rig, list);
    QVERIFY(rig.settles());
    failure_within(QFileInfo(list + ".ads-review").size() + 10, [&] {
      rig.press("A");
      QTRY_VERIFY(rig.banner().contains("not being saved"));
      QCOMPARE(rig.label("review"), "Not being saved");
    });
    rig.press("Ctrl+W");
    const Review saved = read_review(list + ".ads-review", open_pair_list(list));
    QCOMPARE(saved.warnings, QStringList());
    QCOMPARE(saved.work.at(2).marking.mark, Mark::accepted);
  }

  void a_read_only_folder_stays_as_it_is_and_its_review_lasts_too() {
    Rig rig;
    const QString list = list_of(rig);
    const QString folder = rig.folder.filePath("set");
    QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner));
    review(rig, list);
    rig.press("Ctrl+W");
    Rig later(no_engine);
    later.drop({list});
    expect_review(later);
    QCOMPARE(QDir(folder).entryList({"*review*"}), QStringList());
    QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
  }
};

ADS_SUITE(ReviewTest);

}  // namespace ads::test

#include "review_test.moc"
