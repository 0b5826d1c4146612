#include "core/base/files.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// `ads compare FILE.ads`, always with an empty folder of models.
class SavedComparisonTest : public QObject {
  Q_OBJECT

  Program ads_;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }
  Outcome compare_saved(const QString& options) const {
    return ads_("compare version-1/teapots.ads --models none " + options);
  }

 private slots:
  void init() {
    for (const QString name :
         {"version-1/teapots.ads", "version-1/source.png", "version-1/target.png",
          "version-2/teapots.ads", "version-3/edited.ads"}) {
      make_folder(path(name.section('/', 0, 0)));
      write_file(path(name), read_file(project_path("tests/document/" + name)));
    }
  }

  void it_gives_the_saved_numbers_with_their_corrections() {
    const QJsonDocument saved = QJsonDocument::fromJson(read_file(path("version-1/teapots.ads")));
    const Outcome run = compare_saved("--json --save out --figure f.svg");
    QCOMPARE(run.messages, "");
    QCOMPARE(run.status, 0);
    for (const QString& name : saved["measures"].toObject().keys()) {
      ADS_NEAR(run.json()["measures"][name].toDouble(), saved["measures"][name].toDouble(), 1e-4);
    }
    QCOMPARE(run.json()["engine"], saved["alignment"]["engine"]["name"]);
    QCOMPARE(run.json()["corrected"], true);
    QCOMPARE(run.json()["mask"], "painted");
    QCOMPARE(read_file(path("out/result.json")), run.out.toUtf8());
    ADS_CONTAINS(read_file(path("f.svg")), "corrected by hand");
  }

  void it_keeps_the_saved_convention_unless_another_is_asked_for() {
    const QString file = path("version-1/teapots.ads");
    write_file(file, read_file(file).replace("\"object\"", "\"paper\""));
    QCOMPARE(compare_saved("--json").json()["convention"], "paper");
    QCOMPARE(compare_saved("--json --convention object").json()["convention"], "object");
  }

  void the_text_and_the_figure_have_the_users_words_and_json_the_measured_ones() {
    const Outcome run = ads_("compare version-3/edited.ads --models none --figure f.svg");
    QVERIFY2(run.out.startsWith("Glaze: cobalt, not celadon. The target is "), qPrintable(run.out));
    ADS_CONTAINS(read_file(path("f.svg")), ">Glaze: cobalt, not celadon<");
    QCOMPARE(ads_("compare version-3/edited.ads --models none --json").json()["findings"],
             compare_saved("--json").json()["findings"]);
  }

  void max_sets_the_exit_status() {
    QCOMPARE(compare_saved("--max theta=90").status, 0);
    QCOMPARE(compare_saved("--max d=0.00001").status, 1);
  }

  void what_stands_in_the_way_is_named() {
    const auto complaint = [](const Outcome& run) {
      return run.status == 2 && run.out.isEmpty() ? run.messages : QString();
    };
    ADS_CONTAINS(complaint(compare_saved("--engine classical")), "--engine cannot change");
    ADS_CONTAINS(complaint(ads_("compare version-2/teapots.ads")), "holds no result");
    ADS_CONTAINS(complaint(ads_("compare gone.ads")), "no such file");
    write_file(path("version-1/target.png"), read_file(path("version-1/source.png")));
    ADS_CONTAINS(complaint(compare_saved("")), "The target of “teapots.ads” has changed");
    QVERIFY(QFile::remove(path("version-1/source.png")));
    ADS_CONTAINS(complaint(compare_saved("")), "The source of “teapots.ads” is no longer at");
  }
};

ADS_SUITE(SavedComparisonTest);

}  // namespace ads::test

#include "saved_comparison_test.moc"
