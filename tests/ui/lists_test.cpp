#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/run/results_csv.h"
#include "tests/ui/table_gestures.h"
#include "ui/plots/class_style.h"

namespace ads::test {

// Tables of results, two folders, a list's own columns, and the filter.
class ListsTest : public QObject {
  Q_OBJECT

  // Row N turns by 10(N + 1) degrees.
  static QString dosed_list(const Rig& rig) {
    for (int degrees = 0; degrees <= 60; degrees += 10) rig.file(degrees);
    return rig.write("list.csv",
                     "source;target;class;Dose, mg;site\n0.png;10.png;a;10;<b>Oslo\n"
                     "0.png;20.png;b;9,5;bergen\n0.png;30.png;a;NA;Bodø\n0.png;40.png;b;100;Oslo\n"
                     "0.png;50.png;a;-2;\n0.png;60.png;b;20;Oslo\n");
  }

  // As a run on another machine wrote it. Its numbers are not those of the rig's engine.
  static QString results_of(const Rig& rig, const std::function<void(PairResult&)>& alter = {}) {
    const PairList list = open_pair_list(dosed_list(rig));
    const OwnCells own{{"pck_0.1", "0.7"}};
    QByteArray text = results_header(list, own);
    for (size_t row = 0; row < list.rows.size(); ++row) {
      PairResult result{.ok = true, .reliable = row != 3, .confidence = 0.9, .engine = "classical"};
      result.measures.paper.turn = 100.0 + row;
      result.inputs = checksum_of_files(files_of(pair_of(list, row).images));
      if (alter) alter(result);
      text += results_line(list, row, result, Convention::paper, own);
    }
    return rig.write("results.csv", text);
  }

  static QString exported(Rig& rig) {
    rig.on_file_dialog(rig.folder.filePath("out.csv"));
    rig.press("Ctrl+Shift+E");
    return read_file(rig.folder.filePath("out.csv"));
  }

 private slots:
  void a_table_of_results_opens_with_its_numbers_and_its_method() {
    Rig rig;
    const QString path = results_of(rig);
    rig.file(55, "50.png");
    rig.held_angle = 10;
    rig.drop({path});
    QTRY_COMPARE(cells(rig, "turn"),
                 QStringList({"+100.0°", "+101.0°", "+102.0°", "+103.0°", "", "+105.0°"}));
    QCOMPARE(cells(rig, "Status").mid(2, 3),
             QStringList({"reliable", "unreliable", "input changed"}));
    QCOMPARE(cells(rig, "pck_0.1").mid(3, 2), QStringList({"0.70", ""}));
    QCOMPARE(cells(rig, "site")[1], "bergen");
    QCOMPARE(column(rig, "status"), -1);
    QCOMPARE(rig.session().engine(), "classical");
    QCOMPARE(rig.workspace().view.options().convention, Convention::paper);
    QCOMPARE(exported(rig).section('\n', 0, 4), QString(read_file(path)).section('\n', 0, 4));

    // The row on show has this machine's numbers, and its neighbours keep the table's.
    rig.held_angle = -1;
    QVERIFY(rig.settles() && computes_all(rig));
    QCOMPARE(cells(rig, "turn")[0], rig.readout(Measure::turn));
    QCOMPARE(cells(rig, "turn")[1], "+101.0°");
    QCOMPARE(cells(rig, "pck_0.1").first(5), QStringList({"0.70", "0.70", "0.70", "0.70", ""}));
    rig.choose("object convention");
    QCOMPARE(cells(rig, "turn").mid(1, 4), QStringList({"", "", "", "+55.0°"}));
    QVERIFY(computes_all(rig));
    QCOMPARE(cells(rig, "turn")[1], "+20.0°");
  }

  void a_released_table_opens_even_without_its_images() {
    Rig rig;
    rig.drop({rig.write("results.csv",
                        read_file(project_path("tests/reference/version-1/results.csv")))});
    QTRY_VERIFY(rig.banner().contains("are not under"));
    QTRY_COMPARE(cells(rig, "Status"), QStringList({"unreliable, file missing", "file missing"}));
    table(rig).setFocus();
    rig.press("Down");
    QVERIFY(rig.settles());
    QCOMPARE(cells(rig, "a"), QStringList({"0.0375", ""}));
    QCOMPARE(cells(rig, "s")[0], "1.00×");
    QCOMPARE(cells(rig, "turn")[0], "");  // It had no such column.
    QTRY_VERIFY(rig.banner().contains("no checksums"));
  }

  void a_table_without_its_images_says_which_rows_are_unreliable() {
    Rig rig;
    make_folder(rig.folder.filePath("elsewhere"));
    rig.drop({rig.write("elsewhere/results.csv", read_file(results_of(rig)))});
    QTRY_COMPARE(cells(rig, "Status").mid(2, 2),
                 QStringList({"reliable, file missing", "unreliable, file missing"}));
    type_filter(rig, "unreliable");
    QCOMPARE(cells(rig, "#"), QStringList("4"));
  }

  void the_filter_knows_a_results_words_and_intervals() {
    Rig rig;
    rig.held_angle = 10;
    int row = 0;
    rig.drop({results_of(rig, [&](PairResult& result) {
      result.same_object = ++row % 2 == 0;
      result.measures.paper.d_shape = 0.01 * row;
      result.measures.paper.uncertainty.widths = {{1, 1, 0.001 * row, 1}};
    })});
    QTRY_COMPARE(cells(rig, "turn").last(), "+105.0°");
    type_filter(rig, "same_object=true d_shape>0.025 d_pm<0.005");
    QCOMPARE(cells(rig, "#"), QStringList("4"));
  }

  void numbers_that_rest_on_a_mask_which_the_table_lacks_are_not_replaced() {
    Rig rig;
    rig.drop({results_of(rig, [](PairResult& result) {
      result.mask_origin = MaskOrigin::file;
      result.inputs.clear();
    })});
    QTRY_VERIFY(rig.banner().contains("a mask that the table does not hold"));
    QCOMPARE(cells(rig, "turn")[0], "+100.0°");
  }

  void two_folders_pair_up_by_name() {
    Rig rig;
    for (const char* name : {"a.png", "cars/b.png", "lonely.png"})
      rig.file(0, QString("refs/") + name);
    rig.file(15, "outputs/a.v.png");
    rig.file(20, "outputs/a.PNG");
    rig.file(30, "outputs/cars/b.png");
    rig.on_file_dialog(rig.folder.filePath("refs"));
    rig.on_file_dialog(rig.folder.filePath("outputs"));
    rig.choose("Pair two folders…");
    QTRY_COMPARE(cells(rig, "turn"), QStringList({"+20.0°", "+30.0°"}));
    QCOMPARE(cells(rig, "Class"), QStringList({"", "cars"}));
    ADS_CONTAINS(rig.banner(), "without a partner: “lonely.png”");
    ADS_CONTAINS(rig.banner(), "without a partner: “a.v.png”");
    rig.press("R");
    rig.press("Ctrl+W");

    Rig later;
    QVERIFY(QDir().rename(rig.folder.path(), later.folder.filePath("moved")));
    later.drop({later.folder.filePath("moved/refs/"), later.folder.filePath("moved/outputs")});
    QTRY_COMPARE(cells(later, "✓"), QStringList({"✗", ""}));
  }

  void a_lists_own_columns_sort_filter_and_export() {
    Rig rig;
    rig.drop({dosed_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    click_heading(rig, "site");
    QCOMPARE(cells(rig, "site"), QStringList({"<b>Oslo", "bergen", "Bodø", "Oslo", "Oslo", ""}));
    click_heading(rig, "Dose, mg");
    QCOMPARE(cells(rig, "Dose, mg"), QStringList({"-2", "9,5", "10", "20", "100", "NA"}));
    type_filter(rig, "\"dose, mg\" >= 9.5 site=oslo");
    QCOMPARE(cells(rig, "#"), QStringList({"6", "4"}));
    QCOMPARE(rig.label("count"), "2 of 6 match · all computed");
    const QStringList lines = exported(rig).split('\n');
    QCOMPARE(lines.size(), 4);
    QVERIFY(lines[0].endsWith(",\"Dose, mg\",site") && lines[1].endsWith(",20,Oslo"));
  }

  void own_numbers_are_read_as_spreadsheets_write_them() {
    for (const QStringList& rising : {QStringList{"−3", "1.5", "950", "1,200", "1,200.25"},
                                      {"-3", "1,200", "9,5", "1.200", "1.200,25"},
                                      {"-3", "0,125", "９５０", "1\u00a0200", "1\u00a0200,25"}}) {
      Rig rig;
      QString text = "source;target;dose\n";
      for (const int i : {4, 1, 3, 0, 2}) text += rig.file(0) + ";0.png;" + rising[i] + '\n';
      rig.drop({rig.write("list.csv", text.toUtf8())});
      click_heading(rig, "dose");
      QCOMPARE(cells(rig, "dose"), rising);
      type_filter(rig, "dose>=1200");
      QCOMPARE(cells(rig, "dose"), rising.mid(3));
    }
  }

  void a_table_that_a_spreadsheet_has_saved_keeps_its_numbers() {
    Rig rig;
    rig.held_angle = 10;
    rig.file(0);
    rig.file(10);
    rig.drop({rig.write("saved.csv",
                        "row;source;target;status;reliable;turn\r\n"
                        "1,0;0.png;10.png;ok;TRUE;−12,5\r\n")});
    QCOMPARE(cells(rig, "turn"), QStringList("−12.5°"));
    QCOMPARE(column(rig, "row"), -1);
  }

  void compute_all_and_the_plots_follow_the_filter() {
    Rig rig;
    rig.drop({dosed_list(rig)});
    QTRY_COMPARE(rig.label("count"), "6 pairs · 3 computed");
    type_filter(rig, "class=b turn>35");
    QCOMPARE(rig.label("count"), "0 of 6 match · 2 still to compute");
    QVERIFY(computes_all(rig));
    QCOMPARE(cells(rig, "#"), QStringList({"4", "6"}));
    QVERIFY(!rig.workspace().run.results()[4]);
    rig.choose("Plots");
    const auto& chart = Rig::named<Chart>(rig.tab(), "Chart");
    // The plot from before the filter may have two rows as well.
    QTRY_VERIFY(chart.plot().origin.contains("filtered"));
    QTRY_COMPARE(chart.plot().rows.size(), 2U);
    ADS_CONTAINS(chart.plot().origin, "2 of 6 pairs · filtered by “class=b turn>35”");

    type_filter(rig, "shape>1");
    QCOMPARE(rig.label("fault"), "There is no column “shape”.");
    type_filter(rig, "unmarked");
    for (const char* key : {"Return", "A", "R"}) rig.press(key);
    QCOMPARE(cells(rig, "#").size(), 6);  // Rows hold still under the keys.
    rig.press("Ctrl+F");
    rig.press("Return");
    QCOMPARE(cells(rig, "#"), QStringList({"3", "4", "5", "6"}));
  }

  void dragging_over_a_plot_selects_its_rows() {
    Rig rig;
    rig.drop({dosed_list(rig)});
    QVERIFY(rig.settles() && computes_all(rig));
    auto& chart = Rig::named<Chart>(rig.tab(), "Chart");
    choose_plot(rig, "Measure", "rotation θ");
    choose_plot(rig, "Second measure", "turn");
    QTRY_COMPARE(chart.plot().rows.size(), 6U);
    const auto drag_over = [&](size_t first, size_t last) {
      const QPoint margin(4, -3);
      Rig::drag(*chart.findChild<QWidget*>(),
                chart.position_of(chart.plot().rows.at(first)) - margin,
                chart.position_of(chart.plot().rows.at(last)) + margin);
    };
    drag_over(2, 4);
    QCOMPARE(table(rig).selected_rows(), (std::vector<size_t>{2, 3, 4}));
    QTRY_COMPARE(rig.readout(Measure::turn), "+30.0°");
    rig.press("R");
    QCOMPARE(cells(rig, "✓"), QStringList({"", "", "✗", "✗", "✗", ""}));

    click_heading(rig, "Class");
    choose_plot(rig, "Plot", "Histogram");
    drag_over(0, 1);
    QVERIFY(rig.settles());
    QCOMPARE(table(rig).selected_rows(), (std::vector<size_t>{0, 1}));
  }

  void classes_differ_in_shape_and_in_colour_as_the_colour_blind_see_it() {
    // Viénot, Brettel and Mollon's projections of linear RGB, for protanopes and deuteranopes.
    const std::array<cv::Matx33f, 2> seen{
        cv::Matx33f(0.11238F, 0.88762F, 0, 0.11238F, 0.88762F, 0, 0.00401F, -0.00401F, 1),
        cv::Matx33f(0.29275F, 0.70725F, 0, 0.29275F, 0.70725F, 0, -0.02234F, 0.02234F, 1)};
    for (const QColor paper : {QColor(Qt::white), QColor(0x202124)}) {
      for (const cv::Matx33f& eye : seen) {
        cv::Mat3f colours(1, 8);
        for (int i = 0; i < colours.cols; ++i) {
          const QColor c = class_style(i, theme_on(paper)).colour;
          cv::Vec3f linear;
          cv::pow(cv::Vec3f(c.redF(), c.greenF(), c.blueF()), 2.2, linear);
          colours(i) = eye * linear;
        }
        cv::cvtColor(colours, colours, cv::COLOR_LRGB2Lab);
        for (int i = 0; i < colours.cols; ++i) {
          for (int j = 0; j < i; ++j) {
            const double apart = cv::norm(colours(i) - colours(j));
            QVERIFY2(apart > 12, qPrintable(QString("%1 and %2: %3").arg(i).arg(j).arg(apart)));
          }
        }
      }
    }
    Rig rig;
    rig.drop({dosed_list(rig)});
    show_table(rig);
    const auto& chart = Rig::named<Chart>(rig.tab(), "Chart");
    QTRY_COMPARE(chart.plot().series.size(), 2U);
    QVERIFY(marker_path(chart.plot().series[0].shape, 8) !=
            marker_path(chart.plot().series[1].shape, 8));
  }
};

ADS_SUITE(ListsTest);

}  // namespace ads::test

#include "lists_test.moc"
