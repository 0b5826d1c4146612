#include "core/analysis/atlas/landmark_set.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include "core/analysis/atlas/imported_examples.h"
#include "core/base/files.h"
#include "core/formats/tps_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

class LandmarkSetTest : public QObject {
  Q_OBJECT

  QTemporaryDir scratch_;
  QString folder_ = scratch_.filePath("cards");
  QString released_ = project_path("tests/reference/version-1");

  LandmarkSet from_tps(const QByteArray& text) const {
    write_file(scratch_.filePath("marks.tps"), text);
    return with_imported_examples({}, scratch_.filePath("marks.tps"), folder_);
  }

 private slots:
  void initTestCase() const {
    for (const char* name :
         {"cards/1.png", "cards/2.png", "beside.png", "cards/female/3.png", "cards/female/4.png",
          "cards/male/4.png", "last/1.png", "last/2.png"}) {
      Card().write(scratch_.filePath(name), {});
    }
  }

  void version_1_opens_whole_and_is_still_whole_once_saved() const {
    write_landmark_set(folder_, read_landmark_set(released_));
    QVERIFY(read_file(landmark_set_path(folder_)).contains("\"version\": 2"));
    for (const LandmarkSet& set : {read_landmark_set(released_), read_landmark_set(folder_)}) {
      QCOMPARE(set.count(), 3);
      const LandmarkExample& example = set.examples[0];
      QCOMPARE(example.image + ' ' + example.sha256, "a/1.png 11");
      QVERIFY(!example.imported && std::isnan(example.points[1].x));
      QCOMPARE(example.points[0], Point(10.5, 20));
      QCOMPARE(example.points[2], Point(30, 5));
      QCOMPARE(set.curves, std::vector<size_t>{2});
      QCOMPARE(set.scale_of(example), 0.25);
      QCOMPARE(set.corrections.size(), 2);
      const LandmarkCorrection& moved = set.corrections[0];
      QCOMPARE(moved.image + ' ' + moved.sha256, "b/2.png 22");
      QVERIFY(moved.index == 1 && moved.count == 3 && std::isnan(set.corrections[1].place.x));
      QCOMPARE(moved.place, Point(40.25, 50.5));
      QCOMPARE(set.warnings, QStringList());
    }
  }

  void an_example_of_version_1_without_a_checksum_came_from_a_tps_file() const {
    write_file(landmark_set_path(folder_),
               read_file(landmark_set_path(released_)).replace("\"11\"", "\"\""));
    const LandmarkSet set = read_landmark_set(folder_);
    QVERIFY(set.examples.at(0).imported);
    ADS_CONTAINS(set.warnings.join(' '), "no checksum for the example “a/1.png”");
  }

  void version_2_opens_whole_and_is_written_back_the_same() const {
    const QString released = project_path("tests/reference/version-2");
    const LandmarkSet set = read_landmark_set(released);
    QVERIFY(set.examples.at(0).imported && !set.labels.at(1).scale);
    QCOMPARE(set.labels[0].id + ' ' + set.labels[0].sha256, "first 11");
    QCOMPARE(set.earlier.at(0).corrections.at(0).place, Point(7, 8));
    write_landmark_set(folder_, set);
    QCOMPARE(QJsonDocument::fromJson(read_file(landmark_set_path(folder_))),
             QJsonDocument::fromJson(read_file(landmark_set_path(released))));
  }

  void ids_and_earlier_schemes_are_kept() const {
    write_file(scratch_.filePath("marks.tps"), "LM=1\n50 50\nIMAGE=1.png\nID=first\n");
    write_landmark_set(folder_, with_imported_examples(read_landmark_set(released_),
                                                       scratch_.filePath("marks.tps"), folder_));
    const LandmarkSet set = read_landmark_set(folder_);
    QVERIFY(set.examples.at(0).imported && set.corrections.empty());
    QCOMPARE(set.labels.at(0).id, "first");
    QCOMPARE(set.earlier.at(0).example.points.at(2), Point(30, 5));
    QVERIFY(!set.earlier[0].example.imported);
    QCOMPARE(set.earlier[0].corrections.at(0).place, Point(40.25, 50.5));
  }

  void a_damaged_or_later_file_is_refused() const {
    const auto after = [&](const char* before, const char* now) {
      write_file(landmark_set_path(folder_),
                 read_file(landmark_set_path(released_)).replace(before, now));
      return failure_of([&] { read_landmark_set(folder_); });
    };
    ADS_CONTAINS(after("\"version\": 1", "\"version\": 3"), "later release");
    ADS_CONTAINS(after("\"index\": 1", "\"index\": 3"), "damaged");
    ADS_CONTAINS(after("[2]", "[4]"), "damaged");
    ADS_CONTAINS(after("0.25}", "null}"), "damaged");
    ADS_CONTAINS(after("[30, 5]", "[30]"), "damaged");
  }

  void a_tps_file_gives_examples_curves_and_scales() const {
    const LandmarkSet set = from_tps(
        "LM=2\r10 200\r-1 -1\rCURVES=1\rPOINTS=2\r1 2\r3 4\rIMAGE=C:\\work\\1.PNG\rSCALE=0.5\r"
        "LM=0\rIMAGE=2.png\rSCALE=0.25\r");
    QCOMPARE(set.examples.size(), 1);
    QCOMPARE(set.examples[0].image, "1.png");
    QCOMPARE(set.examples[0].points[0], Point(10, 40));
    QVERIFY(std::isnan(set.examples[0].points[1].x));
    QCOMPARE(set.curves, std::vector<size_t>{2});
    QCOMPARE(set.labels.at(1).image, "2.png");
    QCOMPARE(set.labels.at(1).scale, 0.25);
    QCOMPARE(from_tps("LM=1\n5 5\nIMAGE=beside.png\n").examples[0].image, "../beside.png");
  }

  void a_record_finds_the_one_image_that_fits_data() {
    QTest::addColumn<QByteArray>("name");
    QTest::addColumn<QString>("image");
    for (const auto& [name, image] : {std::pair("IMAGE=3.png", "female/3.png"),
                                      {"IMAGE=1.TIF", "1.png"},
                                      {"IMAGE=3.NEF", "female/3.png"},
                                      {"IMAGE=\"male\\4.jpg\"", "male/4.png"},
                                      {"IMAGE=D:\\old\\Male\\4.tif", "male/4.png"},
                                      {"IMAGE=D:\\old\\3.png", "female/3.png"},
                                      {"IMAGE=beside.jpg", "../beside.png"},
                                      {"ID=3", "female/3.png"}}) {
      QTest::newRow(name) << QByteArray(name) << image;
    }
  }

  void a_record_finds_the_one_image_that_fits() const {
    QFETCH(QByteArray, name);
    QFETCH(QString, image);
    const LandmarkSet set = from_tps("LM=1\n50 50\n" + name);
    QCOMPARE(set.examples.at(0).image, image);
    QCOMPARE(set.warnings, QStringList());
  }

  void a_record_that_no_one_image_fits_is_named_and_passed_over() const {
    for (const auto& [name, cause] :
         {std::pair("IMAGE=gone.png", "line 4: there is no image “gone.png”"),
          {"IMAGE=male/3.png", "no image “male/3.png”"},
          {"IMAGE=1.tif", "no image “1.tif”"},
          {"IMAGE=4.png", "“female/4.png” or “male/4.png”"},
          {"ID=57", "its ID “57”"}}) {
      const LandmarkSet set =
          from_tps(QByteArray("LM=1\n50 50\nIMAGE=1.png\nLM=1\n60 60\n") + name);
      QCOMPARE(set.examples.size(), 1);
      ADS_CONTAINS(set.warnings.join(' '), cause);
    }
  }

  void the_image_beside_the_file_outranks_the_folders_namesake() const {
    write_file(scratch_.filePath("last/one.tps"), "LM=1\n50 50\nIMAGE=1.png\n");
    const LandmarkSet set = with_imported_examples({}, scratch_.filePath("last/one.tps"), folder_);
    QCOMPARE(set.examples.at(0).image, "../last/1.png");
    ADS_CONTAINS(set.warnings.join(' '), "images beside it");
  }

  void zeros_stand_for_a_specimen_that_is_not_yet_done() const {
    const LandmarkSet set = from_tps(
        "LM=3\n50 50\n0 0\n-999 -999\nSCALE=0.5\nID=1.png\n\nLM=3\n0 0\n0 0\n0.0 "
        "0.0\nSCALE=0\nID=2.png\n");
    QCOMPARE(set.examples.size(), 1);
    QVERIFY(std::isnan(set.examples[0].points[1].x) && std::isnan(set.examples[0].points[2].x));
  }

  void outlines_are_curves_where_their_points_correspond() const {
    const QByteArray first = "LM=1\n50 50\nOUTLINES=1\nPOINTS=2\n60 60\n70 70\nIMAGE=1.png\n";
    QCOMPARE(from_tps(first).curves, std::vector<size_t>{2});
    const QByteArray both = first + "LM=1\n50 50\nOUTLINES=1\nPOINTS=1\n60 60\nIMAGE=2.png\n";
    QCOMPARE(from_tps(both).count(), 1);
    ADS_CONTAINS(from_tps(both).warnings.join(' '), "outlines differ");
    QCOMPARE(from_tps(QByteArray(first).replace("LM=1\n50 50", "LM=0")).count(), 2);
    ADS_CONTAINS(
        failure_of([&] { from_tps("LM=0\nOUTLINES=1\nCHAIN=3\n5 5\n012\nIMAGE=1.png\n"); }),
        "chain codes");
  }

  void an_image_may_be_digitised_twice_but_holds_one_specimen() const {
    const QByteArray first = "LM=2\n50 50\n150 50\nIMAGE=1.png\n";
    QCOMPARE(from_tps(first + "LM=2\n51 50\n150 52\nIMAGE=1.png\n").examples.size(), 2);
    ADS_CONTAINS(failure_of([&] { from_tps(first + "LM=2\n50 150\n150 150\nIMAGE=1.png\n"); }),
                 "two specimens");
  }

  void a_tps_file_that_cannot_serve_says_why() const {
    const auto fault = [&](const char* text) { return failure_of([&] { from_tps(text); }); };
    ADS_CONTAINS(fault("LM=0\nIMAGE=1.png\n"), "no record has any landmarks");
    ADS_CONTAINS(fault("LM=3\n1.4 0.5\n0.5 0.9\n2.9 1.5\nID=1.png\n"), "millimetres");
    ADS_CONTAINS(fault("LM=1\n5 5\nIMAGE=gone.png\n"), "gone.png");
    ADS_CONTAINS(fault("LM=1\n5 5\nIMAGE=1.png\nLM=2\n5 5\n6 6\nIMAGE=2.png\n"), "line 4");
  }

  void records_are_written_as_tps_dig_writes_them() {
    const TpsRecord record{.landmarks = {{1.5, -0.25}, {NAN, NAN}},
                           .curves = {{{3, 4}}},
                           .image = "a\nLM=9.png",
                           .id = "7",
                           .scale = 0.005};
    QCOMPARE(tps_text({record}),
             "LM=2\r\n1.500 0.000\r\n-1 -1\r\nCURVES=1\r\nPOINTS=1\r\n3.000 4.000\r\n"
             "IMAGE=a LM%3D9.png\r\nID=7\r\nSCALE=0.005\r\n");
  }

  // geomorph starts a record at any line with LM= in it, drops any with COMMENT=, and takes each
  // other value from the first line that has its key anywhere.
  void any_name_reads_rightly_here_and_in_geomorph() const {
    for (const QString name :
         {"HYBRID/5.png", "SCALES/5.png", "IMAGE_5.png", "IMAGE_ID_SCALE.png", "5\" wing.png",
          "\"5\".png", "it's.png", "film=5.png", "comment=5.png", "a\\5.png", " 6.png"}) {
      Card().write(folder_ + '/' + name, {});
      for (const std::optional<double> scale : {std::optional(0.5), std::optional<double>()}) {
        const QByteArray text =
            tps_text({{.landmarks = {{50, 60}}, .image = name, .id = name, .scale = scale}});
        QCOMPARE(from_tps(text).examples.at(0).image, name);
        const QStringList lines = QString::fromUtf8(text).split("\r\n");
        QCOMPARE(lines.filter("LM=", Qt::CaseInsensitive).size(), 1);
        QCOMPARE(lines.filter("COMMENT=", Qt::CaseInsensitive).size(), 0);
        QVERIFY(lines.filter("ID").at(0).startsWith("ID="));
        QVERIFY(lines.filter("IMAGE").at(0).startsWith("IMAGE="));
        QCOMPARE(lines.filter("SCALE").value(0, "SCALE=1"), scale ? "SCALE=0.5" : "SCALE=1");
      }
    }
  }
};

ADS_SUITE(LandmarkSetTest);

}  // namespace ads::test

#include "landmark_set_test.moc"
