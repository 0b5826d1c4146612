#include "core/formats/tps_file.h"

#include <QImageWriter>
#include <QStringEncoder>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "core/formats/pair_list.h"
#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class TpsFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  const QByteArray clean_ =
      "LM=2\n10. 5.\n20.5 25\nIMAGE=wings/ä.png\nID=0\nSCALE=0.25\n"
      "LM=2\n-1 -1\n30 10\nIMAGE=b.png\nID=1\nSCALE=0.25\n";

  QString saved(const QByteArray& text, const char* name = "points.tps") {
    write_file(folder_.filePath(name), text);
    return folder_.filePath(name);
  }

  QByteArray changed(const char* from, const char* to) const {
    return QByteArray(clean_).replace(from, to);
  }

 private slots:
  void initTestCase() {
    make_folder(folder_.filePath("wings"));
    write_png(folder_.filePath("wings/ä.png"), to_qimage(textured_picture({40, 30}, 1)));
    write_png(folder_.filePath("b.png"), to_qimage(textured_picture({40, 50}, 1)));
  }

  void a_record_keeps_what_the_file_says() {
    const std::vector<TpsRecord> records = read_tps_file(
        saved("LM=1\n3 4\nCURVES=2\nPOINTS=1\n5 6\nPOINTS=2\n7 8\n9 10\nOUTLINES=1\nPOINTS=1\n1 2\n"
              "IMAGE=C:\\my wings\\a.jpg\nID=007\nCOMMENT=left, LM=9 torn\nSCALE=1.5E-2\nLM=0\n"));
    QCOMPARE(records.size(), 2U);
    const TpsRecord& first = records[0];
    QCOMPARE(first.landmarks, std::vector{Point(3, 4)});
    QCOMPARE(first.curves, (std::vector<std::vector<Point>>{{{5, 6}}, {{7, 8}, {9, 10}}}));
    QCOMPARE((QStringList{first.image, first.id}), (QStringList{"C:/my wings/a.jpg", "007"}));
    QCOMPARE(first.outlines, std::vector<std::vector<Point>>{{Point(1, 2)}});
    QCOMPARE(first.scale, 0.015);
    QCOMPARE(records[1].line, 16);
  }

  void a_file_as_people_save_it_gives_the_clean_pairs_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::newRow("clean") << clean_;
    QTest::newRow("BOM") << QByteArray("\xEF\xBB\xBF" + clean_);
    QTest::newRow("UTF-16") << QByteArray(QStringEncoder(
        QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(clean_)));
    QTest::newRow("CRLF") << changed("\n", "\r\n");
    QTest::newRow("CR") << changed("\n", "\r");
    QTest::newRow("blank lines") << changed("\n", " \n\n");
    QTest::newRow("tabs") << changed(" ", "\t");
    QTest::newRow("case") << changed("LM=", "lm = ").replace("IMAGE", "Image");
    QTest::newRow("decimal commas") << changed("20.5", "20,5").replace("0.25", "0,25");
    QTest::newRow("NA") << changed("-1 -1", "NA NA");
    QTest::newRow("Windows paths") << changed("IMAGE=", "IMAGE=C:\\Data\\").replace('/', '\\');
    QTest::newRow("other case") << changed("wings/ä.png", "Wings/Ä.PNG");
    QTest::newRow("decomposed letters") << changed("ä", "a\xCC\x88");
    QTest::newRow("joined files") << changed("LM=", "\xEF\xBB\xBFLM=");
    QTest::newRow("named by ID") << changed("IMAGE=b.png\nID=1", "ID=b");
    QTest::newRow("curves") << changed("IMAGE", "CURVES=1\nPOINTS=1\n1 1\nIMAGE");
    QTest::newRow("partly filled in") << QByteArray(clean_ + "LM=0\nIMAGE=c.png\n");
    QTest::newRow("zeros") << QByteArray(clean_ + "LM=2\n0 0\n0 0\nSCALE=0\nID=b.png\n");
    QTest::newRow("an absent image") << QByteArray("LM=2\n1 2\n3 4\nIMAGE=c.png\n" + clean_);
    QTest::newRow("a bare name") << changed("wings/", "");
    QTest::newRow("other extensions") << changed(".png", ".TIF");
    QTest::newRow("no last line end") << clean_.chopped(1);
  }

  void a_file_as_people_save_it_gives_the_clean_pairs() {
    QFETCH(QByteArray, text);
    for (const char* name : {"points.TPS", "points.txt"}) {
      const PairList list = open_pair_list(saved(text, name));
      QCOMPARE(list.rows.size(), 2U);
      const PairRow& row = list.rows[0];
      QCOMPARE((QStringList{row.source, row.target}), (QStringList{"wings/ä.png", "b.png"}));
      QCOMPARE(row.source_points, (std::vector<Point>{{10, 25}, {20.5, 5}}));
      QVERIFY(std::isnan(row.target_points[0].x));
      QCOMPARE(row.target_points[1], Point(30, 40));
    }
  }

  void a_fault_is_named_with_its_line() {
    const auto failure = [&](const char* from, const char* to) {
      return failure_of([&] { open_pair_list(saved(changed(from, to))); });
    };
    ADS_CONTAINS(failure("30 10\n", ""), "line 7: LM=2 is followed by only 1 points");
    ADS_CONTAINS(failure("30 10\n", "30 10\n1 2\n"), "line 10: “1 2” is neither");
    ADS_CONTAINS(failure("30 10", "30 ten"), "line 9: “ten” is not a number");
    ADS_CONTAINS(failure("30 10", "30,10"), "line 9: “30,10” is not an x and a y");
    ADS_CONTAINS(failure("LM=2\n-1 -1", "LM=1"), "line 7: the record has 1 landmarks");
    ADS_CONTAINS(failure("LM=", "LM3="), "three dimensions");
    ADS_CONTAINS(failure("IMAGE=b.png\n", ""), "line 7: the record has no IMAGE=");
    ADS_CONTAINS(failure("30 10", "3000 1000"), "“b.png”, which is 40×50. Most lie outside");
    ADS_CONTAINS(failure("ä", "\xE4"), "not UTF-8");
    ADS_CONTAINS(failure_of([&] { open_pair_list(saved("")); }), "no line starts with LM=");
  }

  void a_folder_stands_for_its_one_file() {
    const auto open = [&] { return open_pair_list(folder_.filePath("wings")); };
    ADS_CONTAINS(failure_of(open), "has no TPS file");
    saved(clean_, "wings/one.TPS");
    QCOMPARE(open().rows.at(0).source_points.at(0), Point(10, 25));
    saved(clean_, "wings/two.tps");
    ADS_CONTAINS(failure_of(open), "several TPS files");
  }

  void each_specimen_meets_the_next_five() {
    QByteArray text;
    for (int i = 0; i < 40; ++i) text += QString("LM=1\n1 1\nIMAGE=%1.png\n").arg(i).toUtf8();
    const PairList list = open_pair_list(saved(text));
    QCOMPARE(list.rows.size(), 200U);
    QCOMPARE(list.rows[4].source + list.rows[4].target, "0.png5.png");
    QCOMPARE(list.rows[199].source + list.rows[199].target, "39.png4.png");
  }

  void y_counts_from_the_bottom_of_the_upright_image() {
    for (const char* name : {"turned.jpg", "turned.tiff"}) {
      QImageWriter writer(folder_.filePath(name));
      writer.setTransformation(QImageIOHandler::TransformationRotate90);
      QVERIFY(writer.write(to_qimage(textured_picture({60, 35}, 1))));
      writer.device()->close();
      QCOMPARE(open_pair_list(saved(changed("b.png", name))).rows[0].target_points[1],
               Point(30, 50));
    }
  }
};

ADS_SUITE(TpsFileTest);

}  // namespace ads::test

#include "tps_file_test.moc"
