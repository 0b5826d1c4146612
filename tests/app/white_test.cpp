#include "core/base/files.h"
#include "tests/app/program.h"
#include "tests/support/encoders.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// Twelve bits in sixteen, through every command. Alone, the dim picture would pass for ten.
class WhiteTest : public QObject {
  Q_OBJECT

  Program ads_;
  double true_mse_ = 0;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }
  Outcome run(const QString& command) const { return ads_(command + " --engine classical"); }
  double mse(const QString& arguments) const {
    return run("compare --json " + arguments).json()["measures"]["mse"].toDouble(-1);
  }

 private slots:
  void initTestCase() {
    const cv::Mat3b picture = textured_picture({160, 120}, 1);
    const auto write = [&](const QString& name, const cv::Mat& bytes, int depth, double white) {
      cv::Mat values;
      bytes.convertTo(values, depth, white / 255);
      const int format = depth == CV_32F ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT;
      write_file(path(name), tiff_file(values, {.format = format}));
    };
    make_folder(path("all"));
    write("8.tif", picture, CV_8U, 255);
    write("dim-8.tif", picture / 5, CV_8U, 255);
    write("floats.tif", picture, CV_32F, 1);
    write("all/bright.tif", picture, CV_16U, 4095);
    write("all/again.tif", picture, CV_16U, 4090);
    write("all/dim.tif", picture / 5, CV_16U, 4095);
    write_file(path("list.csv"), "source,target,true_a\nall/dim.tif,all/dim.tif,0\n");
    true_mse_ = mse("8.tif dim-8.tif");
    QVERIFY(true_mse_ > 0.05);
  }

  void a_pair_shares_one() {
    QCOMPARE(mse("all/bright.tif all/dim.tif"), true_mse_);
    QCOMPARE(mse("all/dim.tif all/bright.tif"), true_mse_);
    QCOMPARE(mse("floats.tif all/bright.tif"), 0);
    QCOMPARE(mse("8.tif all/dim.tif --white 4095"), true_mse_);
  }

  void a_run_shares_one() {
    const Outcome found = run("find all/dim.tif all --by appearance");
    ADS_CONTAINS(found.messages, "4095 as white");
    QVERIFY(!found.messages.contains("1023"));
    ADS_CONTAINS(run("inspect all/dim.tif --good all").messages, "4095 as white");
  }

  void every_command_takes_a_given_one() {
    QCOMPARE(run("batch list.csv --out r.csv").status, 0);
    for (const char* command :
         {"compare 8.tif all/bright.tif", "batch list.csv --out r.csv", "evaluate list.csv",
          "find 8.tif all --by pose", "inspect 8.tif --good all"}) {
      ADS_CONTAINS(run(QString(command) + " --white 600").messages, "600 as white");
    }
    for (const char* value : {"0", "-1", "nan", "much"}) {
      ADS_CONTAINS(run(QString("compare 8.tif 8.tif --white=") + value).messages, "above 0");
    }
  }

  void a_collection_is_read_with_it() {
    const auto table = [&](const QString& options) {
      run("collection all --out shapes" + options);
      return QString(read_file(path("shapes/specimens.csv")));
    };
    ADS_CONTAINS(table(""), "4095 as white");
    ADS_CONTAINS(table(" --white 3000"), "3000 as white");
  }
};

ADS_SUITE(WhiteTest);

}  // namespace ads::test

#include "white_test.moc"
