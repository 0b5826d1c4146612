#include <QDir>
#include <QImage>

#include "core/base/files.h"
#include "core/run/results_table.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// What `batch` and `evaluate` share with the window: reviews, and two folders.
class ReviewedListTest : public QObject {
  Q_OBJECT

  static constexpr auto kReview = "review-version-1/pairs.csv.ads-review";
  Program ads_;

  void copy(const QString& from, const QString& to) const {
    make_folder(QFileInfo(ads_.folder.filePath(to)).path());
    write_file(ads_.folder.filePath(to), read_file(project_path("tests/document/" + from)));
  }

  Outcome on_list(const QString& command, const QString& options) const {
    return ads_(command + " review-version-1/pairs.csv --engine classical " + options);
  }

 private slots:
  void initTestCase() {
    for (const char* name :
         {"version-1/source.png", "version-1/target.png", "review-version-1/pairs.csv", kReview}) {
      copy(name, name);
    }
  }

  // The first row has corrections, and the third is the same pair without them.
  void batch_uses_a_reviews_corrections_only_when_asked_and_says_so() {
    const auto results = [this] {
      PairList list = open_pair_list(ads_.folder.filePath("out.csv"));
      const PairResults rows = take_results(list).results;
      return std::pair(rows, list);
    };
    ADS_CONTAINS(on_list("batch", "--out out.csv").messages, "review is not used");
    const PairResults plain = results().first;
    QVERIFY(!plain[0]->corrected && plain[0]->measures.object.a == plain[2]->measures.object.a);

    const Outcome run = on_list("batch", QString("--out out.csv --review ") + kReview);
    QCOMPARE(run.status, 0);
    ADS_CONTAINS(run.messages, "Corrected by hand: 1 of 3 pairs");
    const auto [reviewed, list] = results();
    QVERIFY(reviewed[0]->corrected && !reviewed[2]->corrected);
    QVERIFY(reviewed[0]->measures.object.a != plain[0]->measures.object.a);
    QCOMPARE(reviewed[2]->measures.object.a, plain[2]->measures.object.a);
    QCOMPARE(list.other_headings, QStringList({"review", "notes"}));
    QCOMPARE(list.rows[1].other_cells, QStringList({"rejected", "Chipped, \"badly\""}));
  }

  void evaluate_says_that_it_used_them() {
    const QString options = QString("--swap --review ") + kReview;
    ADS_CONTAINS(on_list("evaluate", options).out, "Corrected by hand: 1 of 3 pairs");
    const QJsonValue json = on_list("evaluate", options + " --json").json();
    QCOMPARE(json["corrected"], 1);
    QCOMPARE(json["review"], kReview);
  }

  void batch_draws_a_row_again_when_its_findings_are_edited() {
    copy(kReview, "edited.ads-review");
    const auto figure = [this] {
      on_list("batch", "--out drawn.csv --figures drawn --review edited.ads-review");
      return QImage(ads_.folder.filePath("drawn/2.png")).text("Description");
    };
    ADS_CONTAINS(figure(), "classical");
    QVERIFY(!figure().contains("findings edited"));
    const QString review = ads_.folder.filePath("edited.ads-review");
    write_file(review,
               read_file(review) +
                   R"({"finding_edits":[{"box":[1,1,9,9],"dismissed":true,"kind":"colour"}],)"
                   R"("pair":["../version-1/target.png","../version-1/source.png"]})"
                   "\n");
    ADS_CONTAINS(figure(), "findings edited");
  }

  void no_output_replaces_the_review() {
    const QByteArray before = read_file(ads_.folder.filePath(kReview));
    QCOMPARE(on_list("batch", QString("--out ") + kReview).status, 2);
    QCOMPARE(read_file(ads_.folder.filePath(kReview)), before);
  }

  void two_folders_pair_up_and_what_is_left_over_is_named() {
    for (const char* name : {"refs/pots/a.png", "refs/b.png"}) copy("version-1/source.png", name);
    copy("version-1/target.png", "outputs/pots/a.PNG");
    const Outcome run = ads_("batch refs outputs --engine classical --out -");
    QCOMPARE(run.status, 0);
    QCOMPARE(run.out.count('\n'), 2);
    ADS_CONTAINS(run.out, "\n1,refs/pots/a.png,outputs/pots/a.PNG,ok,");
    ADS_CONTAINS(run.messages, "without a partner: “b.png”");
  }
};

ADS_SUITE(ReviewedListTest);

}  // namespace ads::test

#include "reviewed_list_test.moc"
