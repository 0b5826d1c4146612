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
    ads_.use_store(ads_.folder.filePath("cache"));
    for (int i = 0; i < 3; ++i) {
      card_.write(ads_.folder.filePath(QString("cards/=%1.png").arg(i)), Card::placed(i));
    }
    const Point mark = Card::placed(0)({100, 80});
    write_file(
        ads_.folder.filePath("one.tps"),
        tps_text({{.landmarks = with_y_flipped({mark}, 240), .image = "=0.png", .scale = 2}}));
  }

  void a_collection_writes_its_files_and_a_second_run_gives_the_same() const {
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
    QCOMPARE(second.messages, first.messages);
    QCOMPARE(lines_of("cards/out/specimens.csv"), specimens);
    QCOMPARE(ads_(command + " --template cards/out/template.ads-template").messages,
             first.messages);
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
    for (const QString name :
         {"landmarks.tps", "landmarks.csv", "specimens.csv", "distances.csv", "mean.png",
          "shape-space.pdf", "contact-sheet.pdf", "template.ads-template"}) {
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

  void a_box_chooses_the_object_and_a_table_of_three_examples_is_validated() const {
    QByteArray table = "image,x,y\n";
    for (int i = 0; i < 3; ++i) {
      for (const Point p : {Point(100, 80), Point(170, 90), Point(130, 160)}) {
        const Point mark = Card::placed(i)(p);
        table += QString::asprintf("=%d.png,%.2f,%.2f\n", i, mark.x, mark.y).toUtf8();
      }
    }
    write_file(ads_.folder.filePath("three.csv"), table);
    const Outcome run = ads_(
        "collection cards --out checked --landmarks three.csv --engine classical --aligned "
        "--object-in =1.png --box 45,35,230,170");
    QVERIFY2(run.status == 0, qPrintable(run.messages));
    ADS_CONTAINS(run.messages, "outlined by grabcut");
    const QStringList errors = lines_of("checked/validation.csv").mid(1);
    QCOMPARE(errors.size(), 9);
    for (const QString& row : errors) ADS_NEAR(row.section(',', 2, 2).toDouble(), 0, 0.5);
    QVERIFY(lines_of("checked/procrustes.csv").at(3).startsWith("'=2.png,,"));
    QVERIFY(read_file(ads_.folder.filePath("checked/contact-sheet.pdf")).startsWith("%PDF"));
    QCOMPARE(upright_size(ads_.folder.filePath("checked/aligned/=2-mask.png")),
             upright_size(ads_.folder.filePath("checked/mean.png")));
  }

  void mistakes_are_named() const {
    for (const auto& [arguments, cause] :
         {std::pair{"collection cards", "--out"},
          {"collection one.tps --out o", "not a folder"},
          {"collection cards --out o --scale 0", "--scale"},
          {"collection cards --out o --within-landmarks", "needs --landmarks"},
          {"collection cache --out o --engine classical", "it holds 0"},
          {"collection cards --out o --pose perspective", "cannot apply"},
          {"collection cards --out o --template one.tps", "it is not a template"},
          {"collection cards --out o --point 9,9", "give both"},
          {"collection cards --out o --object-in =0.png --box 1,2", "the box is “1,2”"},
          {"collection cards --out o --object-in gone.png --point 9,9", "gone.png"},
          {"collection cards --out o --object-in =0.png --point 999,9 --engine classical",
           "The point 999,9 is not within"},
          {"collection cards --out o --object-in =0.png --point 9,9 --template t",
           "cannot go with"},
          {"inspect cards", "--good"},
          {"inspect --good cards", "no parts"},
          {"inspect cards --good cards --limit 0", "--limit"},
          {"inspect cards --good cards --limit 2 --false-alarms 0.1", "do not go together"},
          {"inspect cards --good cards --region cards/=0.png", "--drawn-on"},
          {"inspect cards --reference cards/=0.png", "not a reference"},
          {"inspect --good cards --save-reference cards/=1.png", "=1.png"},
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

  void a_saved_reference_gives_the_same_rows_and_maps_and_a_check_of_faulty_parts() const {
    const auto file = [&](const QString& name) { return ads_.folder.filePath(name); };
    cv::Mat3b flawed = card_.picture().clone();
    flawed(cv::Rect(150, 110, 16, 12)) = cv::Vec3b(255, 0, 255);
    card_.write(file("known/a.png"), Card::placed(8));
    card_.write(file("known/b.png"), Card::placed(9), flawed);
    const Outcome learnt = ads_(
        "inspect known --good cards --engine classical --limit 1.5 --save-reference r --out -");
    ADS_CONTAINS(learnt.out, ",no_mirror,mirrored,limit,reference\n");
    ADS_CONTAINS(learnt.out, ",false,1.5,");
    for (int run = 0; run < 2; ++run)
      QCOMPARE(ads_("inspect known --reference r --maps maps --out -").out, learnt.out);
    ADS_CONTAINS(read_file(file("maps/2-b.json")), "\"verdict\": \"fail\"");
    QCOMPARE(upright_size(file("maps/2-b-map.tif")), flawed.size());
    QCOMPARE(cv::norm(read_image(file("maps/1-a-mask.png")).rgb), 0);
    QCOMPARE(read_image(file("maps/2-b-mask.png")).rgb(Card::placed(9)({158, 116}))[0], 255);
    ADS_CONTAINS(ads_("inspect known --reference r --pose perspective").messages, "another --pose");

    const Outcome check = ads_("inspect --reference r --faulty known --plots escapes.png");
    ADS_CONTAINS(check.out,
                 "1 of 2 known faulty parts would escape at the limit of 1.50.\n  known/a");
    QVERIFY(check.status == 0 && upright_size(file("escapes.png")));
    QCOMPARE(ads_("inspect known --reference r --limit 1000 --save-reference r2").status, 0);
  }

  void an_interrupted_inspection_keeps_its_verdicts_and_no_figure_of_an_earlier_run() const {
    constexpr int kParts = 12;
    const QDir figures(ads_.folder.filePath("drawn"));
    const QString command =
        "inspect line --good cards --engine classical --out line.csv --figures drawn "
        "--report line.pdf --threads 1";
    const auto photograph = [&](int part, int pose) {
      card_.write(ads_.folder.filePath(QString("line/%1.png").arg(10 + part)), Card::placed(pose));
    };
    for (int i = 0; i < kParts; ++i) photograph(i, i);
    QVERIFY(ads_(command).status < 2);
    const QByteArray old_last = read_file(figures.filePath("12-21.png"));

    for (int i = 0; i < kParts; ++i) photograph(i, 20 + i);
    QVERIFY(QFile::remove(ads_.folder.filePath("line.csv")));
    QProcess process;
    ads_.start(process, command);
    QTRY_VERIFY_WITH_TIMEOUT(
        QFile::exists(ads_.folder.filePath("line.csv")) && lines_of("line.csv").size() > 2,
        120'000);
    process.kill();
    process.waitForFinished(-1);
    const QStringList so_far = lines_of("line.csv");
    QVERIFY(so_far.size() <= kParts && !figures.exists("12-21.png"));
    QVERIFY(!QFile::exists(ads_.folder.filePath("line.pdf")));
    QCOMPARE(read_file(figures.filePath("earlier/12-21.png")), old_last);

    const QString first = stamps_of_files({figures.filePath("1-10.png")});
    QVERIFY(ads_(command).status < 2);
    QCOMPARE(lines_of("line.csv").size(), kParts + 1);
    QCOMPARE(lines_of("line.csv").first(so_far.size()), so_far);
    QCOMPARE(figures.entryList(QDir::Files).size(), kParts);
    QCOMPARE(stamps_of_files({figures.filePath("1-10.png")}), first);
  }

  void saved_files_are_done_only_for_the_images_that_they_were_made_from() const {
    const auto saved = [&] {
      return read_file(ads_.folder.filePath("saved/1/flow.flo")) +
             read_file(ads_.folder.filePath("saved/1.png"));
    };
    const QString numbers = "batch one.csv --out one-out.csv --engine classical";
    const QString all = numbers + " --save saved --figures saved";
    write_file(ads_.folder.filePath("one.csv"), "source,target\ncards/=0.png,changing.png\n");
    card_.write(ads_.folder.filePath("changing.png"), Card::placed(4));
    QCOMPARE(ads_(all).status, 0);
    const QByteArray before = saved();
    ADS_CONTAINS(ads_(all).messages, "already done");

    card_.write(ads_.folder.filePath("changing.png"), Card::placed(5, 1.1));
    QCOMPARE(ads_(numbers).status, 0);
    QCOMPARE(ads_(all).messages, "");
    const QByteArray after = saved();
    QVERIFY(after != before);
    QVERIFY(QDir(ads_.folder.filePath("saved")).removeRecursively());
    QCOMPARE(ads_(all).status, 0);
    QCOMPARE(saved(), after);
  }
};

ADS_SUITE(FoldersTest);

}  // namespace ads::test

#include "folders_test.moc"
