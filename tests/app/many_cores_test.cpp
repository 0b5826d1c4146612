#include <QDir>
#include <QJsonArray>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// The commands that go through many images, with the real engine.
class ManyCoresTest : public QObject {
  Q_OBJECT

  Program ads_;

  QString path(const QString& name) const { return ads_.folder.filePath(name); }

  void save_teapot(const QString& name, double x, double radius) const {
    write_png(path(name),
              to_qimage(teapot_picture({.centre = {x, 84}, .radius = radius}, {224, 168}).rgb));
  }

  static QStringList ranking(const Outcome& search) {
    QStringList names;
    for (const auto& result : search.json()["results"].toArray())
      names << QFileInfo(result.toObject()["image"].toString()).fileName();
    return names;
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model(), "the model");
    const QString models = QFileInfo(ads_("models fetch dinov2-small").out.trimmed()).path();
    QVERIFY(QFile::link(models, path("models")));
    make_folder(path("set"));
    save_teapot("query.png", 112, 40);
    save_teapot("set/near.png", 116, 41);
    save_teapot("set/small.png", 80, 26);
    save_teapot("set/aside.png", 150, 34);
    write_png(path("set/texture.png"), to_qimage(textured_picture({224, 168}, 1)));
  }

  void rows_and_messages_do_not_depend_on_the_number_of_threads() {
    write_file(path("list.csv"),
               "source,target,class\nquery.png,set/near.png,1\nquery.png,gone.png,2\n"
               "set/aside.png,set/small.png,3\nlost.png,query.png,4\nquery.png,set/small.png,5\n");
    const Outcome one = ads_("batch list.csv --out - --models models --threads 1");
    const Outcome all = ads_("batch list.csv --out - --models models --figures figures");
    QCOMPARE(one.out.count(",ok,"), 3);
    QCOMPARE(all.out, one.out);
    QCOMPARE(all.messages, one.messages);
    QCOMPARE(all.status, 2);
    QCOMPARE(QDir(path("figures")).entryList(QDir::Files),
             (QStringList{"1.png", "3.png", "5.png"}));
  }

  void a_search_aligns_a_shortlist_and_says_so() {
    ads_.use_store(path("store"));
    const QString search = "find query.png set --by pose --json --models models --top 1";
    const Outcome all = ads_(search + " --exhaustive");
    QCOMPARE(ranking(all), QStringList{"near.png"});
    QCOMPARE(all.json()["aligned"], 4);
    QCOMPARE(all.json()["shortlisted"], false);

    const Outcome few = ads_(search + " --shortlist 1");
    QCOMPARE(few.json()["results"], all.json()["results"]);
    QCOMPARE(few.json()["aligned"], 1);
    QCOMPARE(few.json()["shortlisted"], true);
    ADS_CONTAINS(few.messages, "1 likeliest of 4");

    // Descriptors follow their content: past a renaming, but not past a change.
    QVERIFY(QFile::rename(path("set/near.png"), path("set/renamed.png")));
    save_teapot("set/small.png", 112, 40);
    write_file(path("set/broken.png"), read_file(path("query.png")).left(200));
    const Outcome again = ads_(search + " --shortlist 1");
    QCOMPARE(ranking(again), QStringList{"small.png"});
    ADS_CONTAINS(again.messages, "broken.png");
    QCOMPARE(again.status, 2);
  }

  void a_search_ends_once_its_top_has_settled() {
    ads_.environment.insert("ADS_STORE_MB", "0");
    make_folder(path("many"));
    for (int i = 0; i < 45; ++i)
      QVERIFY(QFile::copy(path("set/aside.png"), path(QString("many/%1.png").arg(i))));
    save_teapot("many/near.png", 116, 41);
    const QString search = "find query.png many --by pose --json --models models --top 1";
    const Outcome run = ads_(search);
    QCOMPARE(ranking(run), QStringList{"near.png"});
    QCOMPARE(run.json()["aligned"], 26);
    QCOMPARE(ads_(search + " --threads 1").out, run.out);
    QCOMPARE(ads_(search + " --shortlist 27").json()["aligned"], 27);
  }

  void a_search_goes_on_where_the_store_cannot_be_made() {
    ads_.use_store(path("query.png"));
    const Outcome run =
        ads_("find query.png set --by shape --json --models models --top 1 --shortlist 1");
    QCOMPARE(ranking(run).size(), 1);
  }

  void an_engine_without_a_network_aligns_every_image() {
    const Outcome run =
        ads_("find query.png set --by pose --json --engine classical --top 1 --shortlist 1");
    QCOMPARE(run.json()["shortlisted"], false);
    QCOMPARE(run.json()["aligned"], 4);
  }
};

ADS_SUITE(ManyCoresTest);

}  // namespace ads::test

#include "many_cores_test.moc"
