#include <QDir>
#include <QJsonArray>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"

namespace ads::test {

class CommandsTest : public QObject {
  Q_OBJECT

  Program ads_;
  const QTemporaryDir& folder_ = ads_.folder;

  Outcome classical(const QString& arguments) const {
    return ads_(arguments + " --engine classical");
  }
  QByteArray file(const QString& name) const { return read_file(folder_.filePath(name)); }

 private slots:
  void initTestCase() {
    const cv::Mat3b picture = textured_picture({240, 160}, 1);
    make_folder(folder_.filePath("set"));
    const auto save = [&](const char* name, const cv::Mat& pixels) {
      write_png(folder_.filePath(name), to_qimage(pixels));
    };
    save("a.png", picture);
    save("set/turned.png", moved(picture, posed(picture.size(), 0.9, 20, {})));
    save("set/darker.png", picture * 0.6);
    save("set/other.png", textured_picture({240, 160}, 2));
    save("mask.png", Mask::of_box({79.5, 49.5, 80, 60}, picture.size()).pixels());
  }

  void compare_writes_everything_without_a_display() {
    const Outcome run = classical(
        "compare a.png set/turned.png --source-mask mask.png --json --save out --figure f.png");
    QCOMPARE(run.messages, "");
    QCOMPARE(run.status, 0);
    ADS_NEAR(run.json()["measures"]["theta"].toDouble(), 20, 0.3);
    QCOMPARE(run.json()["mask"], "file");
    QCOMPARE(run.json()["engine"], "classical");
    QCOMPARE(file("out/result.json"), run.out.toUtf8());
    QCOMPARE(
        QDir(folder_.filePath("out")).entryList(QDir::Files),
        (QStringList{"aligned.png", "deformed.png", "error.tif", "flow.flo", "heatmap.png",
                     "inverse-flow.flo", "result.json", "source-mask.png", "target-mask.png"}));
    QCOMPARE(QImage(folder_.filePath("out/source-mask.png")), QImage(folder_.filePath("mask.png")));
    QVERIFY(QImage(folder_.filePath("f.png")).width() >= 1600);
  }

  void max_sets_the_exit_status() {
    QCOMPARE(classical("compare a.png set/turned.png --max theta=21,d=0.01").status, 0);
    QCOMPARE(classical("compare a.png set/turned.png --max theta=19").status, 1);
    QCOMPARE(classical("compare a.png set/other.png --max theta=180").status, 1);
    QCOMPARE(classical("compare a.png set/other.png").status, 0);
  }

  void a_mistake_is_named_and_exits_with_2() {
    for (const auto& [arguments, cause] :
         {std::pair("compare a.png gone.png", "gone.png"), std::pair("compare a.png", "missing"),
          std::pair("compare a.png a.png --engine magic", "“magic”"),
          std::pair("compare a.png a.png --models none", "--engine classical"),
          std::pair("batch a.png --out x.csv", "not a pair list"), std::pair("", "no display")}) {
      const Outcome run = ads_(arguments);
      ADS_CONTAINS(run.messages, cause);
      QCOMPARE(run.status, 2);
      QCOMPARE(run.out, "");
    }
  }

  void a_killed_batch_goes_on_and_shards_add_up() {
    write_file(folder_.filePath("list.csv"), "source,target\na.png,gone.png\n" +
                                                 QByteArray("a.png,set/turned.png\n").repeated(7));
    QCOMPARE(classical("batch list.csv --out whole.csv").status, 2);
    const QByteArrayList rows = file("whole.csv").split('\n');
    QCOMPARE(rows.size(), 10);
    ADS_CONTAINS(rows[1], "1,a.png,gone.png,error,");

    QProcess killed;
    ads_.start(killed, "batch list.csv --out killed.csv --engine classical");
    QTRY_VERIFY_WITH_TIMEOUT(
        QFile::exists(folder_.filePath("killed.csv")) && file("killed.csv").count('\n') > 2,
        120'000);
    killed.kill();
    killed.waitForFinished(-1);
    ADS_CONTAINS(classical("batch list.csv --out killed.csv").messages, "already done");
    QCOMPARE(file("killed.csv"), file("whole.csv"));

    QCOMPARE(classical("batch list.csv --out last.csv --shard 4/4 --save all --figures all").status,
             0);
    QCOMPARE(file("last.csv").split('\n'), (QByteArrayList{rows[0], rows[7], rows[8], ""}));
    QVERIFY(!file("all/8/result.json").isEmpty() && !file("all/7.png").isEmpty());
    const double theta =
        classical("compare a.png set/turned.png --json").json()["measures"]["theta"].toDouble();
    ADS_NEAR(rows[2].split(',')[12].toDouble(), theta, 1e-6);
  }

  void find_ranks_by_the_one_difference() {
    for (const auto& [by, first] :
         {std::pair("pose", "darker"), std::pair("appearance", "turned")}) {
      const QJsonValue ranking =
          classical(QString("find a.png set --json --by ") + by).json()["results"];
      QCOMPARE(ranking[0]["image"], QString("set/%1.png").arg(first));
      QCOMPARE(ranking[2]["image"], "set/other.png");
    }
  }

  void find_names_a_phone_photograph_that_it_cannot_read() {
    make_folder(folder_.filePath("phone"));
    write_file(folder_.filePath("phone/IMG_1.HEIC"), {"\0\0\0\30ftypheic\0\0\0\0mif1heic", 24});
    QVERIFY(QFile::copy(folder_.filePath("set/darker.png"), folder_.filePath("phone/darker.png")));
    const Outcome run = classical("find a.png phone --by pose");
    ADS_CONTAINS(run.out, "darker.png");
    ADS_CONTAINS(run.messages, "IMG_1.HEIC”: its HEIC or AVIF data is damaged");
  }

  void teapots_are_rendered_and_scored() {
    ADS_NEED(has_model(), "the model");
    QCOMPARE(ads_("teapots pots --pairs 5 --seed 3").status, 0);
    const Outcome run = ads_("evaluate pots/pairs.csv --json --plots plots.png");
    QCOMPARE(run.status, 0);
    for (const char* name : {"sx", "sy", "theta", "tx", "ty"}) {
      QVERIFY2(run.json()["correlation"]["object"][name].toDouble() > 0.97, name);
    }
    QVERIFY(!QImage(folder_.filePath("plots.png")).isNull());
  }
};

ADS_SUITE(CommandsTest);

}  // namespace ads::test

#include "commands_test.moc"
