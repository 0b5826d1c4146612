#include "core/shapes/landmark_set.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "core/lists/tps_file.h"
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
    return with_tps_examples({}, scratch_.filePath("marks.tps"), folder_);
  }

 private slots:
  void initTestCase() const {
    for (const char* name : {"cards/1.png", "cards/2.png", "beside.png"}) {
      Card().write(scratch_.filePath(name), {});
    }
  }

  void version_1_opens_whole_and_is_written_back_the_same() const {
    const LandmarkSet set = read_landmark_set(released_);
    QCOMPARE(set.count(), 3);
    QCOMPARE(set.examples[0].points[0], Point(10.5, 20));
    QCOMPARE(set.corrections.at(0).place, Point(40.25, 50.5));
    QCOMPARE(set.scale_of("any.png"), 0.25);
    write_landmark_set(folder_, set);
    QCOMPARE(QJsonDocument::fromJson(read_file(landmark_set_path(folder_))),
             QJsonDocument::fromJson(read_file(landmark_set_path(released_))));
  }

  void a_damaged_or_later_file_is_refused() const {
    const auto after = [&](const char* before, const char* now) {
      write_file(landmark_set_path(folder_),
                 read_file(landmark_set_path(released_)).replace(before, now));
      return failure_of([&] { read_landmark_set(folder_); });
    };
    ADS_CONTAINS(after("\"version\": 1", "\"version\": 2"), "later release");
    ADS_CONTAINS(after("\"index\": 1", "\"index\": 3"), "damaged");
    ADS_CONTAINS(after("[2]", "[4]"), "damaged");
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
    QCOMPARE(set.scale_of("2.png"), 0.25);
    QVERIFY(!set.scale_of("3.png"));
    QCOMPARE(from_tps("LM=1\n5 5\nIMAGE=beside.png\n").examples[0].image, "../beside.png");
  }

  void a_tps_file_that_cannot_serve_says_why() const {
    const auto fault = [&](const char* text) { return failure_of([&] { from_tps(text); }); };
    ADS_CONTAINS(fault("LM=0\nIMAGE=1.png\n"), "no record has any landmarks");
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
             "IMAGE=a LM=9.png\r\nID=7\r\nSCALE=0.005\r\n");
  }
};

ADS_SUITE(LandmarkSetTest);

}  // namespace ads::test

#include "landmark_set_test.moc"
