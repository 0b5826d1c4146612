#include <QApplication>
#include <QDoubleSpinBox>
#include <QListView>

#include <dirent.h>
#include <dlfcn.h>
#include <unistd.h>

#include "tests/support/pdf_text.h"
#include "tests/ui/marked.h"
#include "tests/ui/table_gestures.h"
#include "ui/inspect/fitted_picture.h"

namespace {

// How often folders have been listed on the window's thread, and on any other.
std::array<std::atomic<int>, 2> folders_listed;

}  // namespace

// The standard library lists a folder through this.
extern "C" DIR* fdopendir(int fd) {
  static const auto kOfSystem = reinterpret_cast<DIR* (*)(int)>(dlsym(RTLD_NEXT, "fdopendir"));
  ++folders_listed.at(gettid() == getpid() ? 0 : 1);
  return kOfSystem(fd);
}

namespace ads::test {

class InspectionTest : public QObject {
  Q_OBJECT

  static constexpr QRect kFlaw{108, 98, 12, 10};

  std::unique_ptr<Rig> rig_;

  QString path(const QString& name) const { return rig_->folder.filePath(name); }
  Inspection& inspection() const { return rig_->workspace().inspection; }
  RunTable& list() const { return table(*rig_); }
  QString flawed(int degrees, const QString& name) const {
    return marked_file(*rig_, degrees, name, {{kFlaw, Qt::blue}});
  }

  // Each as its name and its verdict.
  QStringList rows() const {
    QStringList texts = cells(*rig_, "Name");
    const QStringList verdicts = cells(*rig_, "Verdict");
    for (int row = 0; row < texts.size(); ++row) texts[row] += ": " + verdicts[row];
    return texts;
  }

  void click_row(int row) const {
    QTest::mouseClick(list().viewport(), Qt::LeftButton, {},
                      list().visualRect(list().model()->index(row, 0)).center());
  }

  [[nodiscard]] bool ends() const {
    QApplication::processEvents();
    return QTest::qWaitFor([this] { return !rig_->workspace().run.computing_all(); }, 120'000) &&
           rig_->settles();
  }

  [[nodiscard]] bool inspects(const QString& parts) const {
    rig_->press("Ctrl+I");
    rig_->drop({path("good")}, Rig::button(rig_->window, "Good parts"));
    rig_->drop({path(parts)}, Rig::button(rig_->window, "Parts to inspect"));
    return ends();
  }

  [[nodiscard]] bool exports(const QString& menu_text) const {
    rig_->choose(menu_text);
    return rig_->all_dialogs_came();
  }

 private slots:
  // A part that is turned by 60° cannot be aligned.
  void init() {
    rig_ = std::make_unique<Rig>();
    rig_->tamper = [](Estimate& estimate, auto&) {
      if (estimate.source_from_target->affine.linear(0, 0) < 0.7) estimate.confidence = 0.1;
    };
    for (const int degrees : {1, 2, 3, 4}) rig_->file(degrees, QString("good/%1.png").arg(degrees));
    rig_->file(5, "parts/a.png");
    flawed(6, "parts/b.png");
  }

  void cleanup() { rig_.reset(); }

  void a_newcomer_meets_one_button_and_can_go_back() {
    QVERIFY(Rig::click(rig_->window, "Inspect parts against good ones"));
    QVERIFY(Rig::button(rig_->window, "Good parts") && !list().isVisible());
    rig_->press("Esc");
    QVERIFY(rig_->show_pair(10));
    rig_->press("Esc");
    QVERIFY(rig_->panel(Panel::target).isVisible() && !list().isVisible());
  }

  void parts_come_worst_first_and_a_click_shows_one_with_its_findings() {
    rig_->file(60, "parts/c.png");
    rig_->write("parts/<b>d.png", "not a picture");
    QVERIFY(inspects("parts"));
    QCOMPARE(rows(),
             QStringList({"<b>d.png: unsure", "b.png: fail", "a.png: pass", "c.png: pass"}));
    QCOMPARE(rig_->label("count"), "4 parts: 2 pass, 1 fail, 1 unsure");
    ADS_CONTAINS(rig_->label("cautions"), "too few");
    ADS_CONTAINS(cells(*rig_, "Reason").at(3), "cannot be aligned");

    const int calls = rig_->engine_calls;
    click_row(3);
    QVERIFY(rig_->settles());
    click_row(1);
    QVERIFY(rig_->settles());
    QCOMPARE(rig_->session().scene().target_name, "b.png");
    QVERIFY(rig_->label("sentence").startsWith("Fails, at"));
    ADS_CONTAINS(rig_->label("trust"), "4 good parts");
    const Finding& finding = rig_->result().findings.at(0);
    QVERIFY(finding.box.contains({kFlaw.center().x(), kFlaw.center().y()}));
    QCOMPARE(finding.strength, inspection().judgements()[1].findings.at(0).strength);
    rig_->press(".");
    QCOMPARE(rig_->workspace().view.finding(), 0);

    QTest::mouseClick(&rig_->panel(Panel::align), Qt::LeftButton);
    rig_->press("Down");
    QVERIFY(rig_->settles());
    QVERIFY(rig_->label("sentence").startsWith("Passes") && rig_->result().findings.empty());
    QCOMPARE(list().currentIndex().row(), 2);
    click_row(0);
    QVERIFY(rig_->settles() && !rig_->session().has_pair() && list().isVisible());
    ADS_CONTAINS(rig_->label("sentence"), "not an image");
    QCOMPARE(rig_->engine_calls.load(), calls);
    QVERIFY(recent_entries().isEmpty());
  }

  void parts_may_come_first_and_later_drops_are_added_once() {
    rig_->press("Ctrl+I");
    rig_->on_file_dialog(path("parts/a.png"));
    QVERIFY(Rig::click(rig_->window, "Parts to inspect"));
    QCOMPARE(inspection().parts().size(), 1);
    rig_->drop({path("good/1.png")}, Rig::button(rig_->window, "Good parts"));
    ADS_CONTAINS(rig_->banner(), "in one folder");
    rig_->on_file_dialog(path("good"));
    QVERIFY(Rig::click(rig_->window, "Good parts") && ends());
    QCOMPARE(rig_->session().scene().target_name, "a.png");

    rig_->drop({path("parts")}, &rig_->panel(Panel::target));
    QVERIFY(ends());
    QCOMPARE(rows(), QStringList({"b.png: fail", "a.png: pass"}));
    QCOMPARE(rig_->session().scene().target_name, "b.png");
    rig_->drop({rig_->file(7)});
    QVERIFY(ends());
    QCOMPARE(rig_->session().scene().target_name, "7.png");
    list().setFocus();
    rig_->press("Del");
    QVERIFY(rig_->settles() && rows().size() == 2 && rig_->session().verdict());
  }

  void it_is_cancelled_and_goes_on_where_it_was() {
    rig_->file(9, "parts/c.png");
    rig_->held_angle = 9;
    rig_->press("Ctrl+I");
    rig_->drop({path("good")});
    QTRY_VERIFY(inspection().is_open());
    rig_->drop({path("parts")});
    QTRY_VERIFY_WITH_TIMEOUT(
        rig_->label("count").startsWith("3 parts: 1 pass, 1 fail, 1 not judged"), 60'000);
    QVERIFY(Rig::click(rig_->window, "Cancel"));
    QTRY_COMPARE(rig_->engine_stops.load(), 1);

    rig_->on_file_dialog(path("some.csv"));
    QVERIFY(rig_->settles() && exports("Export verdicts…"));
    ADS_CONTAINS(rig_->banner(), "only the 2 of 3 parts");
    rig_->held_angle = -1;
    QVERIFY(Rig::click(rig_->window, "Compute all") && ends());
    QCOMPARE(rig_->label("count"), "3 parts: 2 pass, 1 fail");
  }

  void a_worse_part_does_not_replace_one_that_is_being_exported() {
    rig_->held_angle = 6;
    rig_->press("Ctrl+I");
    rig_->drop({path("good")}, Rig::button(rig_->window, "Good parts"));
    rig_->drop({path("parts")}, Rig::button(rig_->window, "Parts to inspect"));
    QTRY_VERIFY_WITH_TIMEOUT(rig_->session().has_result(), 60'000);
    rig_->on_dialog("ads::ExportDialog", [this](QDialog& dialog) {
      rig_->held_angle = -1;
      QVERIFY(ends());
      dialog.reject();
    });
    rig_->press("Ctrl+E");
    QCOMPARE(rows(), QStringList({"b.png: fail", "a.png: pass"}));
    QCOMPARE(rig_->session().scene().target_name, "a.png");
  }

  void a_verdict_goes_with_the_files_or_the_method_that_it_rests_on() {
    QVERIFY(inspects("parts"));
    rig_->file(6, "parts/b.png");
    QTRY_VERIFY_WITH_TIMEOUT(rig_->label("sentence").startsWith("Passes"), 30'000);
    QCOMPARE(rig_->label("count"), "2 parts: 2 pass");

    rig_->file(8, "good/8.png");
    click_row(1 - list().currentIndex().row());
    QTRY_VERIFY_WITH_TIMEOUT(rig_->label("trust").contains("5 good parts"), 60'000);
    QVERIFY(ends());
    rig_->choose("perspective pose");
    QVERIFY(list().model()->rowCount() == 0 && !rig_->session().verdict());
    QVERIFY(ends() && rig_->session().verdict());
    QCOMPARE(rig_->result().pose_model, PoseModel::perspective);
    const int calls = rig_->engine_calls;
    rig_->choose("20% of good parts may fail");
    QVERIFY(ends() && !rig_->label("cautions").contains("too few"));
    ADS_CONTAINS(rig_->label("about"), "20% false alarms");
    QCOMPARE(rig_->engine_calls.load(), calls);
  }

  void the_good_folder_is_watched_off_the_windows_thread() {
    QVERIFY(inspects("parts"));
    for (auto& count : folders_listed) count = 0;
    click_row(1);
    QVERIFY(rig_->settles() && rig_->label("sentence").startsWith("Passes"));
    QTRY_VERIFY(folders_listed[1] > 0);
    QCOMPARE(folders_listed[0].load(), 0);
  }

  void a_renewal_waits_for_a_dialog_judges_hidden_rows_and_leaves_the_users_own_pair() {
    QVERIFY(inspects("parts"));
    rig_->press("R");
    rig_->on_dialog("QFileDialog", [this](QDialog& dialog) {
      rig_->file(8, "good/8.png");
      const int before = folders_listed[1];
      QTRY_VERIFY(folders_listed[1] > before + 3);
      auto& name = Rig::named<QLineEdit>(dialog, "fileNameEdit");
      name.setText(path("rows.csv"));
      QTest::keyClick(&name, Qt::Key_Return);
    });
    rig_->press("Ctrl+Shift+E");
    const QString table = read_file(path("rows.csv"));
    ADS_CONTAINS(table, ",name,verdict,score,reason,review,notes,");
    QVERIFY(table.contains(",b.png,fail,") && table.contains(",rejected,"));
    QTRY_VERIFY_WITH_TIMEOUT(rig_->label("about").startsWith("Against 5"), 60'000);
    QVERIFY(ends());

    rig_->tab().opener().open_paths({rig_->file(20)}, Side::target);
    QVERIFY(rig_->settles());
    type_filter(*rig_, "name=a.png");
    rig_->choose("20% of good parts may fail");
    QVERIFY(ends());
    QCOMPARE(inspection().judgements().size(), 2U);
    QCOMPARE(rig_->session().scene().target_name, "20.png");
  }

  void work_that_cannot_be_saved_outlives_a_renewal_and_is_asked_about_at_the_end() {
    QVERIFY(inspects("parts"));
    Rig second;
    second.press("Ctrl+I");
    second.workspace().inspection.set_good_folder(path("good"));
    second.workspace().inspection.add_parts({path("parts")});
    QTRY_VERIFY_WITH_TIMEOUT(second.label("count") == "2 parts: 1 pass, 1 fail", 60'000);
    second.workspace().run.mark({1}, Mark::rejected);
    second.workspace().inspection.remove(0);
    second.choose("No mirrored pose");
    QTRY_COMPARE_WITH_TIMEOUT(cells(second, "✓"), QStringList("✗"), 60'000);
    second.on_question("Cancel");
    second.press("Ctrl+W");
    QVERIFY(second.all_dialogs_came() && second.workspace().inspection.parts().size() == 1);
  }

  void landmarks_that_were_placed_on_one_template_are_not_laid_on_another() {
    QVERIFY(inspects("parts"));
    Corrections marked = rig_->session().corrections();
    marked.landmarks.push_back({{150, 90}, {150, 110}});
    rig_->session().correct(marked, "adding a landmark");
    QVERIFY(rig_->settles());
    const QString source = path("good/" + rig_->session().request().pair.images.source.path);
    const QByteArray before = read_file(source);
    const auto landmarks_after = [&](const QByteArray& content) {
      const auto learnt = inspection().inspector();
      write_file(source, content);
      const auto renewed = [&] {
        return inspection().inspector() && inspection().inspector() != learnt;
      };
      return QTest::qWaitFor(renewed, 60'000) && ends()
                 ? rig_->session().corrections().landmarks.size()
                 : 9;
    };
    QCOMPARE(landmarks_after(read_file(rig_->file(7))), 0U);
    QCOMPARE(landmarks_after(before), 1U);
  }

  void a_corrected_part_is_a_plain_comparison_and_its_verdict_stands() {
    QVERIFY(inspects("parts"));
    rig_->press("L");
    for (const Panel panel : {Panel::source, Panel::target})
      QTest::mouseClick(&rig_->panel(panel), Qt::LeftButton, {}, rig_->on_screen(panel, {150, 90}));
    QVERIFY(rig_->settles());
    ADS_CONTAINS(rig_->label("trust"), "plain comparison");
    QCOMPARE(rows().first(), "b.png: fail");
    rig_->press("Ctrl+Z");
    QVERIFY(rig_->settles() && rig_->label("sentence").startsWith("Fails"));
  }

  void parts_are_marked_filtered_and_plotted_like_any_rows_and_their_review_lasts() {
    QVERIFY(inspects("parts"));
    rig_->session().set_notes("Cracked");
    rig_->press("R");
    QTRY_COMPARE(Rig::named<Chart>(rig_->tab(), "Chart").plot().rows.size(), 2U);
    QCOMPARE(Rig::named<Chart>(rig_->tab(), "Chart").plot().x_label, "Score");
    type_filter(*rig_, "score<1");
    QCOMPARE(rows(), QStringList("a.png: pass"));
    type_filter(*rig_, "");
    rig_->press("Ctrl+W");

    // Another good part changes the verdicts' basis, and not what the user has said.
    rig_->file(0, "good/0.png");
    QVERIFY(inspects("parts"));
    QCOMPARE(cells(*rig_, "✓"), QStringList({"✗✎", ""}));
    QCOMPARE(QDir(path("good")).entryList({"*review*"}), QStringList());
  }

  void it_exports_a_table_and_a_report_but_never_over_a_part() {
    QVERIFY(inspects("parts"));
    rig_->on_file_dialog(path("verdicts"));
    QVERIFY(exports("Export verdicts…"));
    const QStringList lines = QString(read_file(path("verdicts.csv"))).trimmed().split('\n');
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines[0].startsWith("image,score,verdict,reason"));
    QVERIFY(lines[1].startsWith(path("parts/b.png")) && lines[1].contains(",fail,"));

    rig_->on_file_dialog(path("report"));
    QVERIFY(exports("Export the inspection’s report…"));
    const QString text = pdf_text(path("report.pdf"));
    ADS_CONTAINS(text, "2 parts: 1 pass, 1 fail.");
    ADS_CONTAINS(text, "1. b.png " + rig_->label("sentence"));
    ADS_CONTAINS(text, "2. a.png Passes");

    const QByteArray before = read_file(path("parts/a.png"));
    rig_->on_file_dialog(path("parts/a.png"));
    rig_->on_question("Yes");
    QVERIFY(exports("Export verdicts…"));
    QVERIFY(!rig_->banner().isEmpty() && read_file(path("parts/a.png")) == before);
  }

  void a_region_that_is_drawn_is_ignored_and_is_saved_with_the_reference() {
    QVERIFY(inspects("parts"));
    rig_->on_dialog("QDialog", [](QDialog& dialog) {
      auto& canvas = dynamic_cast<FittedPicture&>(Rig::named<QWidget>(dialog, "Regions"));
      const double scale = canvas.area().width() / double(canvas.picture().width());
      const auto at = [&](QPointF p) { return canvas.area().topLeft() + scale * p; };
      const QRect around = kFlaw.adjusted(-22, -22, 22, 22);
      QVERIFY(Rig::click(dialog, "Ignore this"));
      Rig::drag(canvas, at(around.topLeft()), at(around.bottomRight()));
      dialog.accept();
    });
    QVERIFY(exports("Draw what is judged…") && ends());
    QCOMPARE(rig_->label("count"), "2 parts: 2 pass");
    QCOMPARE(inspection().inspector()->good_count(), 4U);
    const QString checksum = inspection().inspector()->checksum();
    rig_->on_file_dialog(path("line"));
    QVERIFY(exports("Save the reference…"));

    rig_->press("Ctrl+W");
    QVERIFY(QDir(path("good")).removeRecursively());
    rig_->press("Ctrl+I");
    rig_->drop({path("line.ads-reference")});
    rig_->drop({path("parts")});
    QVERIFY(ends());
    QCOMPARE(rig_->label("count"), "2 parts: 2 pass");
    QCOMPARE(inspection().judgements().at(0).reference, checksum);
  }

  void faulty_parts_are_checked_a_limit_is_chosen_and_the_map_is_shown() {
    QVERIFY(inspects("parts"));
    rig_->on_dialog("QDialog", [](QDialog& dialog) {
      const auto& shown = Rig::named<QWidget>(dialog, "The map beside the nearest good part");
      QVERIFY(!dynamic_cast<const FittedPicture&>(shown).picture().isNull());
      dialog.reject();
    });
    QVERIFY(exports("Show what was judged…"));

    flawed(7, "faulty/c.png");
    rig_->on_file_dialog(path("faulty"));
    rig_->on_dialog("QDialog", [](QDialog& dialog) {
      const QLabel& escaped = *dialog.findChild<QLabel*>();
      QCOMPARE(escaped.text(), "");
      dialog.findChild<QDoubleSpinBox*>()->setValue(100);
      QCOMPARE(escaped.text(), "These escape: c.png");
      dialog.accept();
    });
    QVERIFY(exports("Check against faulty parts…") && ends());
    QCOMPARE(rig_->label("count"), "2 parts: 2 pass");
    ADS_CONTAINS(rig_->label("about"), "100.00, set by hand");
  }

  void a_list_opens_in_a_tab_beside_it() {
    QVERIFY(inspects("parts"));
    rig_->drop({rig_->write("list.csv", "source,target\ngood/1.png,good/4.png\n")});
    QVERIFY(rig_->settles() && column(*rig_, "Verdict") < 0 && !rig_->session().verdict());
    rig_->press("Ctrl+Tab");
    QVERIFY(ends() && rows().size() == 2 && rig_->session().verdict());
  }

  void good_parts_that_cannot_be_learnt_are_named_with_a_way_on() {
    for (const int i : {1, 2, 3, 4}) rig_->write(QString("good/%1.png").arg(i), "broken");
    QVERIFY(inspects("parts"));
    ADS_CONTAINS(rig_->label("fault"), "1.png");
    rig_->file(1, "good/1.png");
    QVERIFY(Rig::click(rig_->window, "Try again") && ends());
    QCOMPARE(rows().size(), 2);
  }
};

ADS_SUITE(InspectionTest);

}  // namespace ads::test

#include "inspection_test.moc"
