#include "core/base/files.h"
#include "core/formats/tps_file.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

// `ads collection` and `ads inspect`.
class FoldersTest : public QObject {
  Q_OBJECT

  Program ads_;
  Card card_;

  QStringList lines_of(const QString& name) const {
    return QString(read_file(ads_.folder.filePath(name))).split('\n', Qt::SkipEmptyParts);
  }

 private slots:
  void initTestCase() {
    ads_.environment.insert("XDG_CACHE_HOME", ads_.folder.filePath("cache"));
    for (int i = 0; i < 3; ++i) {
      card_.write(ads_.folder.filePath(QString("cards/=%1.png").arg(i)), Card::placed(i));
    }
    const Point mark = Card::placed(0)({100, 80});
    write_file(
        ads_.folder.filePath("one.tps"),
        tps_text({{.landmarks = with_y_flipped({mark}, 240), .image = "=0.png", .scale = 2}}));
  }

  void a_collection_writes_its_files_and_a_second_run_aligns_nothing() const {
    const QString command =
        "collection cards --out cards/out --landmarks one.tps --engine classical";
    const Outcome first = ads_(command);
    QVERIFY2(first.status == 0, qPrintable(first.messages));
    ADS_CONTAINS(first.messages, "is borrowed");
    QCOMPARE(first.messages.count('\n'), 1);
    const QStringList specimens = lines_of("cards/out/specimens.csv");
    QCOMPARE(specimens.size(), 4);
    QVERIFY(specimens[1].startsWith("'=0.png,,true,"));
    QCOMPARE(lines_of("cards/out/distances.csv")[2].section(',', 2, 2), "0");
    QVERIFY(upright_size(ads_.folder.filePath("cards/out/mean.png")));
    QVERIFY(read_file(ads_.folder.filePath("cards/out/shape-space.pdf")).startsWith("%PDF"));
    const TpsRecord last = read_tps_file(ads_.folder.filePath("cards/out/landmarks.tps")).at(2);
    QCOMPARE(last.scale, 2);
    QVERIFY(cv::norm(with_y_flipped(last.landmarks, 240).at(0) - Card::placed(2)({100, 80})) < 0.5);

    const Outcome second = ads_(command + " --report new/report.pdf");
    QVERIFY(read_file(ads_.folder.filePath("new/report.pdf")).count("/Type /Page\n") >= 2);
    ADS_CONTAINS(second.out, "kept from an earlier run: 3");
    QCOMPARE(second.messages, first.messages);
    QCOMPARE(lines_of("cards/out/specimens.csv"), specimens);
    ADS_CONTAINS(
        ads_("collection cards --out cards/out --landmarks cards/out/landmarks.tps").messages,
        "landmarks.tps");
    QVERIFY(QDir(ads_.folder.filePath("cards/out")).removeRecursively());
  }

  void a_collection_replaces_only_its_own_files_and_leaves_none_of_them_stale() const {
    const QDir out(ads_.folder.filePath("own"));
    const QString bare = "collection cards --out own --engine classical";
    const QString whole = bare + " --landmarks one.tps";
    make_folder(out.path());
    for (const QString name : {"landmarks.tps", "landmarks.csv", "specimens.csv", "distances.csv",
                               "mean.png", "shape-space.pdf"}) {
      const QByteArray mine =
          name.endsWith("tps") ? read_file(ads_.folder.filePath("one.tps")) : "image,sex\n";
      write_file(out.filePath(name), mine);
      ADS_CONTAINS(ads_(whole).messages, name + "”: a file of that name is there");
      QCOMPARE(out.entryList(QDir::Files | QDir::Hidden), QStringList(name));
      QCOMPARE(read_file(out.filePath(name)), mine);
      QVERIFY(QFile::remove(out.filePath(name)));
    }
    QCOMPARE(ads_(whole).status, 0);
    // The first release kept no record.
    QVERIFY(QFile::remove(out.filePath(".ads-files.sha256")));
    QCOMPARE(ads_(whole).status, 0);

    const QByteArray carried = read_file(out.filePath("landmarks.tps"));
    ADS_CONTAINS(ads_(bare).messages, "moved to “own/earlier”: 2.");
    QVERIFY(!out.exists("landmarks.tps") && !out.exists("landmarks.csv"));
    QCOMPARE(read_file(out.filePath("earlier/landmarks.tps")), carried);
    QCOMPARE(ads_(whole).status, 0);

    const QByteArray edited =
        read_file(out.filePath("landmarks.tps")).replace("SCALE=2", "SCALE=3");
    write_file(out.filePath("landmarks.tps"), edited);
    QCOMPARE(ads_(whole).status, 2);
    QCOMPARE(ads_(bare).status, 0);
    QVERIFY(!out.exists("landmarks.csv"));
    QCOMPARE(read_file(out.filePath("landmarks.tps")), edited);
  }

  void mistakes_are_named() const {
    for (const auto& [arguments, cause] :
         {std::pair{"collection cards", "--out"},
          {"collection one.tps --out o", "not a folder"},
          {"collection cards --out o --scale 0", "--scale"},
          {"collection cards --out o --within-landmarks", "needs --landmarks"},
          {"collection cache --out o --engine classical", "it holds 0"},
          {"inspect cards", "--good"},
          {"inspect gone.png --good cards", "gone.png"},
          {"inspect cards --good cards --false-alarms 5", "--false-alarms"},
          {"inspect cards/=0.png --good cards --out cards/=1.png", "=1.png"}}) {
      const Outcome run = ads_(arguments);
      QCOMPARE(run.status, 2);
      ADS_CONTAINS(run.messages, cause);
    }
  }

  void an_inspection_exits_with_1_unless_every_part_passes() const {
    cv::Mat3b flawed = card_.picture().clone();
    const cv::Rect flaw(150, 110, 16, 12);
    cv::bitwise_not(flawed(flaw), flawed(flaw));
    card_.write(ads_.folder.filePath("parts/1.png"), Card::placed(8));
    card_.write(ads_.folder.filePath("parts/2.png"), Card::placed(9), flawed);
    const QString options = " --good cards --engine classical --out verdicts.csv";
    QCOMPARE(ads_("inspect parts/1.png" + options).status, 0);
    QCOMPARE(ads_("inspect parts --figures figures" + options).status, 1);
    const QStringList rows = lines_of("verdicts.csv");
    QVERIFY(rows[0].startsWith("image,score,verdict,reason,s,"));
    QCOMPARE(rows[1].section(',', 2, 2), "pass");
    QCOMPARE(rows[2].section(',', 2, 2), "fail");
    QVERIFY(upright_size(ads_.folder.filePath("figures/2-2.png")));

    write_file(ads_.folder.filePath("verdicts.csv"), "my notes");
    QCOMPARE(ads_("inspect parts/2.png --figures figures" + options).status, 1);
    QCOMPARE(read_file(ads_.folder.filePath("verdicts.csv.bak")), "my notes");
    QCOMPARE(QDir(ads_.folder.filePath("figures")).entryList(QDir::Files), QStringList("1-2.png"));
    QVERIFY(upright_size(ads_.folder.filePath("figures/earlier/1-1.png")));
    QVERIFY(!QFile::exists(ads_.folder.filePath("verdicts.csv.bak2")));
  }
};

ADS_SUITE(FoldersTest);

}  // namespace ads::test

#include "folders_test.moc"
