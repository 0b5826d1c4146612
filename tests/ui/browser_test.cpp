#include <QAbstractItemModelTester>

#include "core/base/files.h"
#include "core/run/results_csv.h"
#include "tests/ui/table_gestures.h"

namespace ads::test {

class BrowserTest : public QObject {
  Q_OBJECT

  static constexpr std::array kAngles{30, 10, 60, 20, 50, 40, 80, 70};

  // Row N compares 0° with kAngles[N], and has true keypoints. Even rows are of class "even".
  static QString keypoint_list(const Rig& rig) {
    QString text = "source_image,target_image,class,XA,YA,XB,YB\n";
    rig.file(0);
    for (size_t row = 0; row < kAngles.size(); ++row) {
      rig.file(kAngles[row]);
      std::array<QStringList, 4> cells;
      for (const Point p : lattice({80, 70, 80, 50}, {2, 2})) {
        const Point q = Rig::target_from_source(kAngles[row])(p);
        for (int i = 0; i < 4; ++i)
          cells[i] << QString::number(std::array{p.x, p.y, q.x, q.y}[i] + 1);
      }
      text += QString("0.png,%1.png,%2").arg(kAngles[row]).arg(row % 2 == 0 ? "even" : "odd");
      for (const QStringList& cell : cells) text += ',' + cell.join(';');
      text += '\n';
    }
    return rig.write("list.csv", text.toUtf8());
  }

 private slots:
  void arrow_keys_step_through_pairs_that_were_computed_ahead() {
    Rig rig;
    rig.drop({keypoint_list(rig)});
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    QTRY_COMPARE(rig.label("count"), "8 pairs · 3 computed");
    rig.held_angle = 10;  // It would hang if it asked the engine again.
    for (const char* key : {"2", "Down", "Esc"}) rig.press(key);  // Also with a column enlarged.
    QTRY_COMPARE(rig.readout(Measure::turn), "+10.0°");
    QTest::mouseClick(&rig.panel(Panel::align), Qt::LeftButton);
    for (const char* key : {"Down", "Down", "Down", "Up"}) rig.press(key);
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(table(rig).currentIndex().row(), 3);

    show_table(rig);
    QTest::mouseClick(table(rig).viewport(), Qt::LeftButton, {},
                      table(rig).visualRect(table(rig).model()->index(2, 0)).center());
    QTRY_COMPARE(rig.readout(Measure::turn), "+60.0°");
    rig.press("K");
    QCOMPARE(rig.panel(Panel::deform).content().keypoints.size(), 4U);
    rig.press("Ctrl+W");
    QVERIFY(!table(rig).isVisible() && rig.tab().is_unused());
  }

  void compute_all_yields_to_the_pair_on_show_and_can_be_cancelled() {
    Rig rig;
    rig.held_angle = 80;
    rig.drop({keypoint_list(rig)});
    // A row that is still being computed ahead would interrupt the others.
    QTRY_COMPARE(rig.label("count"), "8 pairs · 3 computed");
    QVERIFY(Rig::click(rig.window, "Compute all"));
    // The last row does not wait for the one before it.
    QTRY_VERIFY(rig.label("count").startsWith("8 pairs · 7 computed"));
    QCOMPARE(rig.engine_calls.load(), 8);
    QCOMPARE(cells(rig, "turn").mid(5), QStringList({"+40.0°", "", "+70.0°"}));
    QVERIFY(rig.show_pair(15));
    QCOMPARE(rig.engine_stops.load(), 1);
    QTRY_COMPARE(rig.engine_calls.load(), 10);  // It starts again, though its tab is hidden.
    rig.press("Ctrl+Tab");
    QVERIFY(rig.workspace().run.computing_all());
    QVERIFY(rig.label("count").endsWith(" left"));
    QVERIFY(Rig::click(rig.window, "Cancel"));
    QVERIFY(!rig.workspace().run.computing_all() && !rig.workspace().run.results()[6]);

    rig.held_angle = -1;
    QVERIFY(computes_all(rig));
    QCOMPARE(rig.label("count"), "8 pairs · all computed");
    QCOMPARE(cells(rig, "PCK %"), QStringList(8, "100"));
  }

  void the_table_sorts_filters_and_exports_what_batch_writes() {
    Rig rig;
    const QAbstractItemModelTester ordered(table(rig).model());
    const QAbstractItemModelTester plain(rig.tab().findChild<RunModel*>());
    rig.drop({keypoint_list(rig)});
    QTRY_COMPARE(rig.label("count"), "8 pairs · 3 computed");
    click_heading(rig, "θ");
    QCOMPARE(cells(rig, "#").first(4), QStringList({"2", "1", "3", "4"}));
    click_heading(rig, "θ");
    QCOMPARE(cells(rig, "#").first(4), QStringList({"3", "1", "2", "4"}));
    QVERIFY(computes_all(rig));
    QCOMPARE(cells(rig, "#"), QStringList({"7", "8", "3", "5", "6", "1", "4", "2"}));
    QCOMPARE(rig.readout(Measure::turn), "+30.0°");

    rig.press("Ctrl+F");
    QTest::keyClicks(rig.window.focusWidget(), "ODD png");
    QCOMPARE(cells(rig, "θ"), QStringList({"+70.0°", "+40.0°", "+20.0°", "+10.0°"}));
    QCOMPARE(rig.readout(Measure::turn), "+30.0°");
    rig.choose("paper convention");
    QVERIFY(cells(rig, "θ")[0] != "+70.0°");
    rig.on_file_dialog(rig.folder.filePath("out.csv"));
    rig.press("Ctrl+Shift+E");

    const PairList list = open_pair_list(rig.folder.filePath("list.csv"));
    QByteArray expected = results_header(list);
    for (const size_t row : {7, 5, 3, 1}) {
      const Comparison direct = compare(*rig.scripted_engine(), read_inputs(list, row));
      PairResult result = result_of(direct, list, row);
      result.inputs = checksum_of_files(files_of(pair_of(list, row).images));
      expected += results_line(list, row, result, Convention::paper);
    }
    QCOMPARE(read_file(rig.folder.filePath("out.csv")), expected);
  }

  void the_filter_takes_and_or_not_and_names_what_it_does_not_understand() {
    Rig rig;
    rig.drop({keypoint_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    for (const auto& [filter, rows, fault] : std::vector<std::array<const char*, 3>>{
             {"pck>90 and turn>55", "378", ""},
             {"shape d<1 and turn > 55", "378", ""},
             {"turn<15 OR turn>75", "27", ""},
             {"even and turn>55 or turn<15", "237", ""},
             {"even and (turn>55 or turn<15)", "37", ""},
             {"not odd not turn>55", "15", ""},
             {"not(class=odd || |turn|>45)", "1", ""},
             {"\"and\"", "", ""},
             {"odd and", "2468", "“and” needs a term after it."},
             {"or odd", "2468", "“or” needs a term before it."},
             {"(odd", "2468", "A “(” is not closed."},
             {"odd) turn>55", "8", "A “)” has no “(”."},
             {"odd d>", "2468", "“d>” needs a value."},
             {"odd and pkc=90", "2468", "There is no column “pkc”."},
             {"odd d~3", "2468", "“d~3” is not understood."}}) {
      type_filter(rig, filter);
      QVERIFY2(cells(rig, "#").join("") == rows, filter);
      QCOMPARE(rig.label("fault"), fault);
    }
  }

  void a_lists_layout_filter_and_order_come_back_with_it() {
    Rig rig;
    const QString list = keypoint_list(rig);
    rig.drop({list});
    QVERIFY(rig.settles() && computes_all(rig));
    rig.press("Ctrl+G");
    choose_plot(rig, "Sort by", "turn");
    type_filter(rig, "odd and turn>15");
    rig.press("Ctrl+W");
    rig.drop({list});
    QTRY_COMPARE(cells(rig, "#"), QStringList({"8", "6", "4"}));
    QCOMPARE(Rig::named<QLineEdit>(rig.tab(), "Filter").text(), "odd and turn>15");
    QVERIFY(Rig::button(rig.window, "Gallery")->isChecked());
  }

  void a_flipped_row_gives_the_numbers_of_the_command_line() {
    Rig rig;
    rig.file(0);
    rig.file(20);
    const QString path =
        rig.write("flip.csv", "source_image,target_image,class,flip\n0.png,20.png,1,1\n");
    rig.drop({path});
    QVERIFY(rig.settles());
    const Comparison direct = compare(*rig.scripted_engine(), read_inputs(open_pair_list(path), 0));
    QCOMPARE(rig.result().measures.object.a, direct.measures.object.a);
    QCOMPARE(rig.result().measures.object.pose.theta, direct.measures.object.pose.theta);
  }

  void a_broken_image_spoils_only_its_row() {
    Rig rig;
    const QString path = keypoint_list(rig);
    rig.write("10.png", "broken");
    rig.drop({path});
    QVERIFY(rig.settles() && computes_all(rig));
    QCOMPARE(cells(rig, "Status").first(3), QStringList({"reliable", "failed", "reliable"}));
    rig.press("Down");
    QTRY_VERIFY(rig.banner().contains("10.png"));
    QCOMPARE(rig.readout(Measure::turn), "–");
    rig.press("Down");
    QTRY_COMPARE(rig.readout(Measure::turn), "+60.0°");
    QCOMPARE(rig.banner(), "");
  }

  void it_asks_for_the_folder_of_images_that_it_cannot_find() {
    Rig rig;
    rig.file(0, "elsewhere/a.png");
    rig.file(25, "elsewhere/b.png");
    rig.drop({rig.write("list.csv", "source,target\na.png,b.png\n")});
    QTRY_VERIFY(rig.banner().contains("such as “a.png”"));
    rig.on_file_dialog(rig.folder.filePath("elsewhere"));
    QVERIFY(Rig::click(rig.window, "Choose their folder…"));
    QTRY_COMPARE(rig.readout(Measure::turn), "+25.0°");

    rig.drop({rig.write("bad.csv", "colour,size\nred,3\n")});
    QTRY_VERIFY(rig.banner().contains("bad.csv"));
    QCOMPARE(cells(rig, "θ"), QStringList("+25.0°"));
  }

  void a_tps_file_is_browsed_once_its_images_are_found() {
    Rig rig;
    QString text;
    for (const int degrees : {0, 25}) {
      const QString name = QString("%1.png").arg(degrees);
      const int height = QImage(rig.file(degrees, "elsewhere/" + name)).height();
      text += "LM=4\n";
      for (const Point p : lattice({80, 70, 80, 50}, {2, 2})) {
        const Point q = degrees == 0 ? p : Rig::target_from_source(degrees)(p);
        text += QString("%1 %2\n").arg(q.x).arg(height - q.y);
      }
      text += "IMAGE=C:\\wings\\" + name + '\n';
    }
    // In a folder of its own, since images below the file would be found.
    QVERIFY(QDir(rig.folder.path()).mkdir("marks"));
    rig.drop({rig.write("marks/wings.TPS", text.toUtf8())});
    QTRY_VERIFY(rig.banner().contains("0.png"));
    rig.on_file_dialog(rig.folder.filePath("elsewhere"));
    QVERIFY(Rig::click(rig.window, "Choose their folder…"));
    QTRY_COMPARE(cells(rig, "turn"), QStringList({"+25.0°", "−25.0°"}));
    QCOMPARE(cells(rig, "d_full"), QStringList({"0.000", "0.000"}));
    QCOMPARE(cells(rig, "PCK %"), QStringList({"100", "100"}));
    const auto& chart = Rig::named<Chart>(rig.tab(), "Chart");
    choose_plot(rig, "Plot", "Reliability");
    QCOMPARE(chart.plot().series.at(0).y, QList<double>{100});
    choose_plot(rig, "Plot", "Against the keypoints");
    QCOMPARE(chart.plot().rows.size(), 2U);
  }

  void clicking_a_point_of_a_plot_opens_its_pair() {
    Rig rig;
    rig.drop({keypoint_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    auto& chart = Rig::named<Chart>(rig.tab(), "Chart");
    const auto click_row = [&](size_t row) {
      QTest::mouseClick(chart.findChild<QWidget*>(), Qt::LeftButton, {},
                        chart.position_of(chart.plot().rows.at(row)));
    };
    choose_plot(rig, "Measure", "rotation θ");
    QTRY_COMPARE(chart.plot().rows.size(), 8U);
    QCOMPARE(chart.plot().series.size(), 2U);
    click_row(6);
    QTRY_COMPARE(rig.readout(Measure::turn), "+80.0°");
    QCOMPARE(table(rig).currentIndex().row(), 6);
    choose_plot(rig, "Plot", "Histogram");
    click_row(5);
    QTRY_COMPARE(rig.readout(Measure::turn), "+40.0°");
    choose_plot(rig, "Plot", "PCK curves");
    QCOMPARE(chart.plot().series.at(0).name, "affine + TPS, 100.0 at 0.1");
  }

  void true_differences_are_plotted_against_their_measures() {
    Rig rig;
    QByteArray text = "source,target,true_theta\n";
    for (const int degrees : {0, 10, 20, 40}) {
      text += QString("0.png,%1,%2\n").arg(rig.file(degrees)).arg(degrees).toUtf8();
    }
    rig.drop({rig.write("teapots.csv", text)});
    QVERIFY(rig.settles() && computes_all(rig));
    choose_plot(rig, "Measure", "rotation θ");
    QCOMPARE(Rig::named<Chart>(rig.tab(), "Chart").plot().series.at(1).name, "ADS, r = 1.00");
  }

  void find_similar_ranks_a_folder_with_unreliable_matches_last() {
    Rig rig;
    for (const int degrees : {40, 5, 10, 20})
      rig.file(degrees, QString("shelf/%1.png").arg(degrees));
    rig.tamper = [](Estimate& estimate, auto&) {
      const double sine = estimate.source_from_target->affine.linear(0, 1);
      if (std::abs(std::asin(sine) * 180 / CV_PI - 5) < 0.1) estimate.confidence = 0.1;
    };
    rig.on_dialog("QDialog", [&](QDialog& dialog) {
      Rig::named<QLineEdit>(dialog, "Image").setText(rig.file(0));
      Rig::named<QLineEdit>(dialog, "Folder").setText(rig.folder.filePath("nowhere"));
      QVERIFY(Rig::click(dialog, "Find"));
      QVERIFY(Rig::named<QLabel>(dialog, "problem").text().contains("no such folder"));
      Rig::named<QLineEdit>(dialog, "Folder").setText(rig.folder.filePath("shelf"));
      QTest::keyClicks(&Rig::named<QComboBox>(dialog, "Similar in"), "P");
      QVERIFY(Rig::click(dialog, "Find"));
    });
    rig.press("Ctrl+Shift+F");
    QTRY_COMPARE(rig.label("count"), "4 pairs · all computed");
    QTRY_COMPARE(cells(rig, "Target"), QStringList({"10.png", "20.png", "40.png", "5.png"}));
    QCOMPARE(cells(rig, "Status").last(), "unreliable");
  }

  void the_gallery_has_the_tables_rows_order_and_marks() {
    Rig rig;
    rig.drop({keypoint_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    rig.press("Ctrl+G");
    const auto& gallery = Rig::named<QListView>(rig.tab(), "Gallery");
    QVERIFY(gallery.isVisible() && !table(rig).isVisible());
    choose_plot(rig, "Sort by", "turn");
    QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {},
                      gallery.visualRect(gallery.model()->index(0, 0)).center());
    QTRY_COMPARE(rig.readout(Measure::turn), "+80.0°");
    ADS_CONTAINS(row_sentence(rig.workspace().run, 6), "turned 80°");
    rig.press("R");
    QTRY_COMPARE(rig.readout(Measure::turn), "+70.0°");
    QCOMPARE(cells(rig, "✓").first(2), QStringList({"✗", ""}));
  }

  void a_row_keeps_its_corrections_and_each_engine_its_results() {
    Rig rig;
    rig.drop({keypoint_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    rig.press("B");
    QTest::mouseClick(&rig.panel(Panel::source), Qt::LeftButton, {},
                      rig.on_screen(Panel::source, {60, 50}));
    QTRY_COMPARE(cells(rig, "Status")[0], "corrected");
    rig.press("Down");
    QTRY_COMPARE(rig.readout(Measure::turn), "+10.0°");
    QVERIFY(!rig.result().alignment.corrected);
    rig.press("Up");
    QVERIFY(rig.settles() && rig.result().alignment.corrected && !rig.window.isWindowModified());

    rig.choose("Align by keypoints and flow (classical)");
    QTRY_COMPARE(rig.label("count"), "8 pairs · 1 computed");
    rig.choose("Align by learned features (dino)");
    QCOMPARE(rig.label("count"), "8 pairs · all computed");
    QCOMPARE(table(rig).currentIndex().row(), 0);
  }
};

ADS_SUITE(BrowserTest);

}  // namespace ads::test

#include "browser_test.moc"
