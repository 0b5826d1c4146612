#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class QualityTest : public QObject {
  Q_OBJECT

  Program ads_;

 private slots:
  void initTestCase() const {
    // Blank, so that no network has to run.
    write_png(ads_.folder.filePath("a.png"), to_qimage(cv::Mat1b(40, 40, 99)));
    write_file(ads_.folder.filePath("list.csv"), "source,target\na.png,a.png\n");
  }

  void an_engine_with_one_quality_says_so() {
    const Outcome run = ads_("compare a.png a.png --json --engine classical --quality best");
    ADS_CONTAINS(run.messages, "has one quality");
    QCOMPARE(run.json()["quality"], "fast");
    ADS_CONTAINS(ads_("compare a.png a.png --quality superb").messages, "fast or best");
  }

  void best_is_reported_and_a_batch_does_not_take_fast_rows_for_it() {
    ADS_NEED(has_model(), "the model");
    QCOMPARE(ads_("compare a.png a.png --json --quality best").json()["quality"], "best");
    QCOMPARE(ads_("batch list.csv --out out.csv").status, 0);
    ADS_CONTAINS(ads_("batch list.csv --out out.csv --quality fast").messages, "already done");
    ADS_CONTAINS(ads_("batch list.csv --out out.csv --quality best").messages, "out.csv.bak");
  }
};

ADS_SUITE(QualityTest);

}  // namespace ads::test

#include "quality_test.moc"
