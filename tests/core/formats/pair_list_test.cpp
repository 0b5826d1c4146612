#include "core/formats/pair_list.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class PairListTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  PairList opened(const QByteArray& text) {
    write_file(folder_.filePath("list.csv"), text);
    return open_pair_list(folder_.filePath("list.csv"));
  }

 private slots:
  void a_list_as_people_save_it_gives_the_clean_result_data() {
    QTest::addColumn<QByteArray>("text");
    const QByteArray clean = "source,target,class,true_d\nin/ä.png,in/b.png,pot,0.25\n";
    const auto changed = [&](const char* from, const char* to) {
      return QByteArray(clean).replace(from, to);
    };
    QTest::newRow("clean") << clean;
    QTest::newRow("BOM") << QByteArray("\xEF\xBB\xBF" + clean);
    QTest::newRow("UTF-16") << QByteArray(QStringEncoder(
        QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(clean)));
    QTest::newRow("CRLF") << changed("\n", "\r\n");
    QTest::newRow("CR") << changed("\n", "\r");
    QTest::newRow("tabs") << changed(",", "\t");
    QTest::newRow("decimal commas") << changed(",", ";").replace("0.25", "0,25");
    QTest::newRow("case") << changed("source,target", "Source,TARGET");
    QTest::newRow("spaces") << changed(",", ", ");
    QTest::newRow("title") << QByteArray("My pairs, first try\n\n" + clean);
    QTest::newRow("blank rows") << changed("\n", "\n,,,\n\n");
    QTest::newRow("backslashes") << changed("/", "\\");
    QTest::newRow("quoted") << changed("pot", "\"pot\"");
    QTest::newRow("units") << changed("true_d\n", "true_d\n,,,(mm)\n");
    QTest::newRow("total") << QByteArray(clean + "Total,,,0.25\n");
    QTest::newRow("wide digits") << changed("0.25", "０．２５");
    QTest::newRow("no last line end") << clean.chopped(1);
  }

  void a_list_as_people_save_it_gives_the_clean_result() {
    QFETCH(QByteArray, text);
    const PairList list = opened(text);
    QCOMPARE(list.rows.size(), 1U);
    const PairRow& row = list.rows[0];
    QCOMPARE((QStringList{row.source, row.target, row.category}),
             (QStringList{"in/ä.png", "in/b.png", "pot"}));
    QCOMPARE(row.true_differences.at(0), 0.25);
    QVERIFY(std::isnan(row.true_differences.at(1)));
  }

  void a_fault_is_named_with_its_line() {
    const auto failure = [&](const char* text) { return failure_of([&] { opened(text); }); };
    ADS_CONTAINS(failure("source,target\na,b\n\nc,d,e\n"), "line 4: it has 3 cells");
    ADS_CONTAINS(failure("source,target\na,\n"), "line 2: it names no target");
    ADS_CONTAINS(failure("source,target,true_d\na,b,much\n"), "line 2: “much”");
    ADS_CONTAINS(failure("source;target;true_d\na;b;0,5\na;b;1.234\n"), "line 3: “1.234” could be");
    ADS_CONTAINS(failure("source,target\n\"a,b\n"), "line 2 opens a quotation mark");
    ADS_CONTAINS(failure("source,source,target\na,b,c\n"), "columns 1 and 2");
    ADS_CONTAINS(failure("a.png,b.png\n"), "no line is a header");
    ADS_CONTAINS(failure("source,target\n"), "no pairs");
  }

  void a_spreadsheets_formatting_is_undone_where_it_has_one_meaning() {
    const auto list = [](const char* cell) {
      return QByteArray("source;target;true_tx\na;b;") + cell;
    };
    for (const char* cell :
         {"-1,200.5", "-1.200,5", "-1\u00a0200,5", "−1'200.5", "(1200.5)", "1200,5-"}) {
      QCOMPARE(opened(list(cell)).rows[0].true_differences.at(4), -1200.5);
    }
    QCOMPARE(opened(list("1,200,000")).rows[0].true_differences.at(4), 1.2e6);
    for (const char* cell : {"1,20.5", "1.200.5", "12 5", "(-3)"}) {
      ADS_CONTAINS(failure_of([&] { opened(list(cell)); }), "is not a number");
    }
  }

  void a_line_without_a_pair_is_named_and_a_pasted_space_is_a_space() {
    write_file(folder_.filePath("a b.png"), "x");
    const PairList list = opened("source,target\na\u00a0b.png,c.png\nTotal,\n");
    ADS_CONTAINS(list.warnings.join(' '), "Line 3 of");
    QCOMPARE(list.locate(list.rows[0].source), folder_.filePath("a b.png"));
    ADS_CONTAINS(failure_of([&] { opened("source,target\na.png,b.png\nc.png,\n"); }),
                 "names no target");
  }

  void joined_lists_open() {
    const QByteArray mark = "\xEF\xBB\xBF";
    const QByteArray first = mark + "source,target\r\na.png,b.png\r\n";
    const QByteArray second = "\"Source\",\"Target\",\nc.png,d.png\n";
    for (const QByteArray& text :
         QByteArrayList{first + second, first + mark + second, first.chopped(2) + mark + second}) {
      const PairList list = opened(text);
      QCOMPARE(list.rows.size(), 2U);
      QCOMPARE(list.rows[0].target + list.rows[1].source, "b.pngc.png");
    }
    ADS_CONTAINS(failure_of([&] { opened(first + mark + "target,source\nc.png,d.png\n"); }),
                 "line 3: it is a second header");
  }

  void a_column_named_mask_is_the_source_mask() {
    QCOMPARE(opened("source,target,Mask\na,b,m.png\n").rows[0].source_mask, "m.png");
    const QString results = project_path("tests/reference/version-1/results.csv");
    QCOMPARE(open_pair_list(results).rows[0].source_mask, "");
  }

  void points_count_from_one_and_padding_is_missing() {
    const QByteArray header = "source_image,target_image,class,XA,YA,XB,YB\n";
    const PairList list = opened(header + "a,b,1,1;-1,11;-1,3;4,5;6\n");
    QCOMPARE(list.truth, Truth::keypoints);
    QCOMPARE(list.rows[0].source_points[0], Point(0, 10));
    QVERIFY(std::isnan(list.rows[0].source_points[1].x));
    QCOMPARE(opened(header + "a,b,1,1;2;3,1;2;3,3;4,5;6\n").truth, Truth::outlines);
  }

  void the_first_folder_of_the_paths_may_be_the_root() {
    make_folder(folder_.filePath("car"));
    write_file(folder_.filePath("car/a.png"), "x");
    const PairList list = opened("source,target\nPF-dataset/car/a.png,PF-dataset/car/b.png\n");
    QCOMPARE(list.locate(list.rows[0].source), folder_.filePath("car/a.png"));
  }

  void empty_rows_do_not_count_towards_the_limit() {
    QCOMPARE(
        opened("source,target\r\na,b\r\n" + QByteArray(",\r\n").repeated(1'048'574)).rows.size(),
        1);
  }

  void every_public_form_opens() {
    ADS_NEED(has_data(), "the public data");
    for (const QString name : {"pascal-boxes", "pascal-flip", "pascal-keypoints",
                               "willow-empty-column", "willow-semicolon-cells"}) {
      const PairList list = open_pair_list(data_path("pair-lists/" + name + ".csv"));
      QCOMPARE(list.rows.size(), 40U);
      QCOMPARE(list.truth, name == "pascal-flip" ? Truth::none : Truth::keypoints);
    }
    const PairList caltech = open_pair_list(data_path("caltech-101/pairs.csv"));
    QVERIFY(caltech.truth == Truth::outlines && caltech.images_found());
  }
};

ADS_SUITE(PairListTest);

}  // namespace ads::test

#include "pair_list_test.moc"
