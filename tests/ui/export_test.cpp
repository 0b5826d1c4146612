#include <QApplication>
#include <QClipboard>
#include <QSpinBox>

#include "core/base/files.h"
#include "tests/ui/rig.h"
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
    auto& value = Rig::named<QLabel>(rig.window, "turn");
    value.setFocus();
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
    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) { QVERIFY(Rig::click(dialog, kSave)); });
    rig.on_file_dialog(rig.folder.filePath("rows.svg"));
    rig.press("Ctrl+E");
    const QString svg = read_file(rig.folder.filePath("rows.svg"));
    QVERIFY(svg.contains("+10.0°") && svg.contains("+20.0°") && svg.contains("+30.0°"));

    rig.on_dialog("ads::ExportDialog", [](QDialog& dialog) {
      QVERIFY(Rig::click(dialog, "A page for each pair (PDF)") && Rig::click(dialog, kSave));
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
