#include <QApplication>
#include <QClipboard>
#include <QImageReader>
#include <QSpinBox>
#include <QTreeWidget>

#include "core/base/files.h"
#include "tests/support/pdf_text.h"
#include "tests/ui/marked.h"
#include "ui/export/figure_preview.h"

namespace ads::test {

class ExportTest : public QObject {
  Q_OBJECT

  static constexpr auto kSave = "Save as PNG, SVG or PDF…";

 private slots:
  void the_default_export_is_a_wide_png() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QTest::keyClick(&Rig::named<QLineEdit>(dialog, "Caption"), Qt::Key_Return);
    });
    rig.on_file_dialog(rig.folder.filePath("figure"));
    rig.press("Ctrl+E");
    const QImage written(rig.folder.filePath("figure.png"));
    QVERIFY(written.width() >= 1600);

    rig.press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->image().size(), written.size());
  }

  void a_selected_number_is_copied_as_text() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    auto& value = Rig::named<QLabel>(rig.tab(), "turn");
    value.setFocus();
    QTRY_VERIFY(value.width() >= value.sizeHint().width());
    Rig::drag(value, QPointF(0, 8), QPointF(value.width(), 8));
    rig.press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text(), "+20.0°");
  }

  void choices_reach_the_preview_and_the_file() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    const QString path = rig.folder.filePath("figure.svg");
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      auto& preview = Rig::named<FigurePreview>(dialog, "Preview");
      const auto changes_preview = [&](const std::function<void()>& act) {
        const QImage before = preview.grab().toImage();
        act();
        return preview.grab().toImage() != before;
      };
      const auto type = [&](const char* name, const char* text) {
        QTest::keyClicks(&Rig::named<QLineEdit>(dialog, name), text);
      };
      QVERIFY(changes_preview([&] { QVERIFY(Rig::click(dialog, "Align")); }));
      QVERIFY(changes_preview([&] { QVERIFY(Rig::click(dialog, "Grid")); }));
      QVERIFY(changes_preview([&] { type("Caption", "<b>pots & co"); }));
      type("Label", "spout");
      const auto at = [&](Point share) { return *preview.position_of(0, Panel::source, share); };
      QVERIFY(changes_preview([&] { Rig::drag(preview, at({0.4, 0.4}), at({0.6, 0.6})); }));
      for (const auto& [name, value] :
           {std::pair("Width", "254"), std::pair("Resolution", "100")}) {
        auto& box = Rig::named<QAbstractSpinBox>(dialog, name);
        box.selectAll();
        QTest::keyClicks(&box, value);
      }
      QVERIFY(Rig::click(dialog, kSave));
    });
    rig.on_file_dialog(path);
    rig.press("Ctrl+E");
    const QString svg = read_file(path);
    QVERIFY(svg.contains("width=\"254mm\"") && svg.contains("viewBox=\"0 0 1000 "));
    QVERIFY(svg.contains(">Deform<") && !svg.contains(">Align<"));
    QVERIFY(svg.contains(">&lt;b&gt;pots &amp; co<") && svg.contains(">spout<"));
  }

  void presets_and_inches_set_the_printed_width() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QTest::keyClick(&Rig::named<QComboBox>(dialog, "Preset"), Qt::Key_Home);
      QTest::keyClick(&Rig::named<QComboBox>(dialog, "Unit"), Qt::Key_Down);
      QCOMPARE(Rig::named<QDoubleSpinBox>(dialog, "Width").value(), 3.35);
      QVERIFY(Rig::click(dialog, kSave));
    });
    rig.on_file_dialog(rig.folder.filePath("column.png"));
    rig.press("Ctrl+E");
    QCOMPARE(QImage(rig.folder.filePath("column.png")).width(), 1004);
  }

  void every_choice_is_remembered_by_the_next_window() {
    const auto state_of = [](const QDialog& dialog) {
      QStringList state;
      for (const auto* box : dialog.findChildren<QAbstractButton*>())
        state << box->text() + (box->isChecked() ? " on" : "");
      for (const auto* box : dialog.findChildren<QComboBox*>()) state << box->currentText();
      for (const auto* line : dialog.findChildren<QLineEdit*>()) state << line->text();
      return state;
    };
    QStringList chosen;
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_dialog("ads::ExportDialog", [&](QDialog& dialog) {
      const QStringList usual = state_of(dialog);
      for (QAbstractButton* box : dialog.findChildren<QAbstractButton*>()) {
        if (box->inherits("QCheckBox") && box->text() != "Target") box->click();
      }
      QTest::keyClick(&Rig::named<QComboBox>(dialog, "Preset"), Qt::Key_Home);
      QTest::keyClick(&Rig::named<QComboBox>(dialog, "Unit"), Qt::Key_Down);
      Rig::named<QSpinBox>(dialog, "Resolution").setValue(600);
      QTest::keyClicks(&Rig::named<QLineEdit>(dialog, "Caption"), "Pots");
      chosen = state_of(dialog);
      QVERIFY(chosen != usual && Rig::click(dialog, kSave));
    });
    rig.on_file_dialog(rig.folder.filePath("first.pdf"));
    rig.press("Ctrl+E");

    Rig later({}, false);
    later.drop({rig.file(0), rig.file(20)});
    QVERIFY(later.settles());
    later.on_dialog("ads::ExportDialog", [&](QDialog& dialog) {
      QCOMPARE(state_of(dialog), chosen);
      QVERIFY(Rig::click(dialog, kSave));
    });
    later.on_file_dialog(rig.folder.filePath("second"));
    later.press("Ctrl+E");
    QVERIFY(QFileInfo::exists(rig.folder.filePath("second.pdf")));

    // What is switched in the view since then reaches the figure.
    for (const char* key : {"V", "Ctrl+E", "V", "Ctrl+E"}) {
      const bool on = later.workspace().view.options().overlays.arrows;
      if (key[0] == 'C') {
        later.on_dialog("ads::ExportDialog", [on](QDialog& dialog) {
          QCOMPARE(Rig::button(dialog, "Arrows")->isChecked(), on);
          dialog.reject();
        });
      }
      later.press(key);
    }
  }

  void the_user_orders_the_rows_and_chooses_the_findings() {
    Rig rig;
    for (const int degrees : {0, 10}) rig.file(degrees);
    marked_file(rig, 0, "spots.png", {{{100, 104, 9, 9}, Qt::blue}, {{136, 86, 6, 6}, Qt::black}});
    rig.drop({rig.write("list.csv", "source,target\n0.png,10.png\n0.png,spots.png\n")});
    QVERIFY(rig.settles());
    rig.press("Ctrl+A");
    QStringList findings;
    rig.on_dialog("ads::ExportDialog", [&](QDialog& dialog) {
      QVERIFY(Rig::click(dialog, "Move row down") && Rig::click(dialog, "Findings"));
      QTreeWidgetItem* first = dialog.findChild<QTreeWidget*>()->topLevelItem(0);
      QCOMPARE(first->childCount(), 2);
      findings = {first->child(0)->text(0), first->child(1)->text(0)};
      first->child(0)->setCheckState(0, Qt::Unchecked);
      dialog.reject();
    });
    rig.press("Ctrl+E");
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) { QVERIFY(Rig::click(dialog, kSave)); });
    rig.on_file_dialog(rig.folder.filePath("rows.svg"));
    rig.press("Ctrl+E");
    const QString svg = read_file(rig.folder.filePath("rows.svg"));
    QVERIFY(svg.contains("(a)\u00a00.png → spots.png") && svg.contains("(b)\u00a00.png → 10.png"));
    QVERIFY(!svg.contains(findings.at(0)) && svg.contains(findings.at(1)));
  }

  void annotations_are_selected_moved_edited_and_deleted() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      auto& preview = Rig::named<FigurePreview>(dialog, "Preview");
      auto& label = Rig::named<QLineEdit>(dialog, "Label");
      const auto at = [&](Point share) { return *preview.position_of(0, Panel::target, share); };
      const auto click = [&](Point share) {
        QTest::mouseClick(&preview, Qt::LeftButton, {}, at(share).toPoint());
      };
      QTest::keyClicks(&label, "mistake");
      click({0.6, 0.35});
      Rig::drag(preview, at({0.35, 0.65}), at({0.5, 0.5}));
      QTest::keyClicks(&label, "lid");
      click({0.6, 0.35});
      QCOMPARE(label.text(), "mistake");
      QTest::keyClick(&preview, Qt::Key_Delete);

      // Another layout, in which it must be found on the same spot.
      QTest::keyClick(&Rig::named<QComboBox>(dialog, "Preset"), Qt::Key_Home);
      QVERIFY(Rig::click(dialog, "Align") && Rig::click(dialog, "Uncropped"));
      Rig::drag(preview, at({0.5, 0.5}), at({0.7, 0.5}));
      QCOMPARE(label.text(), "lid");
      QTest::keyClick(&preview, Qt::Key_S);
      const Point tail = preview.selected()->tail;
      QTest::keyClick(&preview, Qt::Key_Up);
      QVERIFY(preview.selected()->tail.y < tail.y);
      dialog.reject();
    });
    rig.press("Ctrl+E");
    const Annotations notes = rig.session().request().annotations;
    QCOMPARE(notes.size(), 1U);
    QCOMPARE(notes[0].text, "lids");
    ADS_NEAR(cv::norm(*notes[0].tip - Point(0.7, 0.5)), 0, 0.03);
    ADS_NEAR(cv::norm(notes[0].tail - Point(0.35, 0.65)), 0, 0.03);

    QVERIFY(rig.window.isWindowModified());
    rig.on_file_dialog(rig.folder.filePath("noted.ads"));
    rig.press("Ctrl+S");
    QCOMPARE(read_document(rig.folder.filePath("noted.ads")).annotations, notes);
  }

  void the_morph_exports_as_an_animation() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_file_dialog(rig.folder.filePath("morph"));
    rig.choose("Export animation…");
    QVERIFY(QImageReader(rig.folder.filePath("morph.gif")).imageCount() > 30);
  }

  void a_list_exports_as_a_summary_and_then_its_worst_pairs() {
    Rig rig;
    for (const int degrees : {0, 10}) rig.file(degrees);
    marked_file(rig, 20, "worst.png", {{{100, 90, 30, 20}, Qt::blue}});
    rig.drop(
        {rig.write("pots.csv", "source,target\n0.png,10.png\n0.png,worst.png\n0.png,lost.png\n")});
    QVERIFY(rig.settles());
    rig.press("Ctrl+R");
    QTRY_VERIFY_WITH_TIMEOUT(!rig.workspace().run.computing_all(), 60'000);
    const QString path = rig.folder.filePath("report.pdf");
    rig.on_file_dialog(path);
    rig.choose("Worst in appearance…");
    const QString text = pdf_text(path);
    QVERIFY2(text.startsWith("pots.csv 3 pairs: 2 reliable, 1 failed."), qPrintable(text));
    ADS_CONTAINS(text, "turn +10.0° +12.5° +15.0° +17.5° +20.0°");
    QVERIFY(text.contains(QRegularExpression("Row 2: .*Row 1: .*Row 3: .*no such file")));
  }

  void a_failed_export_keeps_the_dialog_open() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QVERIFY(Rig::click(dialog, kSave));
      QVERIFY(Rig::named<QLabel>(dialog, "problem").text().contains(".png, .svg or .pdf"));
      QVERIFY(Rig::click(dialog, "Copy"));
    });
    rig.on_file_dialog(rig.folder.filePath("figure.doc"));
    QApplication::clipboard()->clear();
    rig.press("Ctrl+E");
    QVERIFY(!QFileInfo::exists(rig.folder.filePath("figure.doc")));
    QCOMPARE(QApplication::clipboard()->image().width(), 2400);
  }

  void selected_pairs_export_as_rows_or_pages() {
    Rig rig;
    for (const int degrees : {0, 10, 20, 30}) rig.file(degrees);
    rig.drop({rig.write("list.csv", "source,target\n0.png,10.png\n0.png,20.png\n0.png,30.png\n")});
    QVERIFY(rig.settles());
    rig.press("Ctrl+A");
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QVERIFY(Rig::click(dialog, "Add arrow") && Rig::click(dialog, kSave));
    });
    rig.on_file_dialog(rig.folder.filePath("rows.svg"));
    rig.press("Ctrl+E");
    const QString svg = read_file(rig.folder.filePath("rows.svg"));
    QVERIFY(svg.contains("+10.0°") && svg.contains("+20.0°") && svg.contains("+30.0°"));
    QCOMPARE(rig.workspace().run.rows().work(2).annotations.size(), 1U);

    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QVERIFY(Rig::click(dialog, "A PDF page each") && Rig::click(dialog, kSave));
    });
    rig.on_file_dialog(rig.folder.filePath("pages"));
    rig.press("Ctrl+E");
    QCOMPARE(read_file(rig.folder.filePath("pages.pdf")).count("/Type /Page\n"), 3);
  }

  void the_plot_exports_too() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.on_file_dialog(rig.folder.filePath("plot.svg"));
    rig.choose("Export plot…");
    const QString svg = read_file(rig.folder.filePath("plot.svg"));
    QVERIFY(svg.contains("after Deform") && svg.contains(rig.readout(Measure::a)));
  }
};

ADS_SUITE(ExportTest);

}  // namespace ads::test

#include "export_test.moc"
