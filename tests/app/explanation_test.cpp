#include <QJsonArray>

#include "core/base/files.h"
#include "core/run/results_table.h"
#include "tests/app/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

// What is said of the sample pair, in each output.
class ExplanationTest : public QObject {
  Q_OBJECT

  static constexpr auto kPair = "teapot-source.png teapot-target.png ";
  Program ads_;

  PairList list_of(const QByteArray& text) const {
    write_file(ads_.folder.filePath("table.csv"), text);
    return open_pair_list(ads_.folder.filePath("table.csv"));
  }

 private slots:
  void initTestCase() const {
    for (const QString name : {"teapot-source.png", "teapot-target.png"})
      write_file(ads_.folder.filePath(name), read_file(project_path("resources/samples/" + name)));
  }

  void the_sample_is_blue_for_teal_and_fuller_at_the_top() {
    ADS_NEED(has_model(), "the model");
    const auto result = ads_(QString("compare --json --figure f.svg ") + kPair).json();
    const QJsonArray findings = result["findings"].toArray();
    QCOMPARE(findings.size(), 2);
    QCOMPARE(findings[0].toObject()["text"], "It is blue where it was teal");
    QCOMPARE(findings[1].toObject()["kind"], "shape");
    QVERIFY(findings[1].toObject()["width"].toDouble() > 1.2);
    ADS_CONTAINS(result["summary"].toString(),
                 "The target is blue where it was teal, and is fuller at the top. It is turned");
    QCOMPARE(result["same_object"], false);
    QVERIFY(result["seen_from"].isNull());
    QCOMPARE(result["measures"]["d_shape"], result["measures"]["d"]);
    QCOMPARE(result["uncertainty"].toObject().keys(), (QStringList{"a", "d", "s", "turn"}));
    for (const char* text : {"It is fuller at the top", "±"})
      ADS_CONTAINS(read_file(ads_.folder.filePath("f.svg")), text);

    const Outcome one =
        ads_(QString("compare --json --findings 1 --max d_shape=0.01,d_view=0 ") + kPair);
    QCOMPARE(one.json()["findings"].toArray(), QJsonArray{findings[0]});
    QCOMPARE(one.status, 1);
    QVERIFY(one.messages.contains("d_shape is") && !one.messages.contains("d_view"));
  }

  void the_number_of_findings_has_its_bounds() {
    for (const char* number : {"0", "101", "many"})
      ADS_CONTAINS(ads_(QString("compare --findings %1 ").arg(number) + kPair).messages,
                   "from 1 to 100");
  }

  void a_batch_has_the_sentence_and_what_it_rests_on() {
    ADS_NEED(has_model(), "the model");
    list_of(
        "source,target\nteapot-source.png,teapot-target.png\nteapot-source.png,teapot-source."
        "png\n");
    QCOMPARE(ads_("batch table.csv --out out.csv --findings 3").status, 0);
    PairList list = open_pair_list(ads_.folder.filePath("out.csv"));
    const PairResults rows = take_results(list).results;
    QVERIFY(list.other_headings.isEmpty());
    ADS_CONTAINS(rows[0]->summary, "teal");
    QVERIFY(rows[1]->same_object == true && rows[1]->measures.object.d_shape.value() < 0.001);
    QVERIFY(rows[0]->same_object == false && rows[0]->measures.object.d_shape.value() > 0.01);
    QCOMPARE(rows[0]->measures.object.d_view, 0);
    // A picture against itself repeats far better than two teapots do.
    const auto width = [&](size_t row) {
      return rows[row]->measures.object.uncertainty.of(Measure::d).value();
    };
    QVERIFY(width(1) > 0 && width(0) > 2 * width(1));
    ADS_CONTAINS(ads_("batch table.csv --out out.csv --findings 1").messages, "out.csv.bak");
  }

  void a_table_without_intervals_keeps_its_own_column_called_object() {
    PairList list =
        list_of("source,target,status,reliable,d,object\na.png,b.png,ok,true,0.5,whole\n");
    const PairResults rows = take_results(list).results;
    QCOMPARE(list.other_headings, QStringList{"object"});
    QVERIFY(!rows[0]->assumptions.whole_picture &&
            !rows[0]->measures.object.uncertainty.of(Measure::d));
  }

  void a_released_table_keeps_its_own_column_called_summary() {
    PairList list =
        list_of("source,target,status,reliable,d,summary\na.png,b.png,ok,true,0.5,mine\n");
    const PairResults rows = take_results(list).results;
    QCOMPARE(list.other_headings, QStringList{"summary"});
    QCOMPARE(list.rows[0].other_cells, QStringList{"mine"});
    QVERIFY(rows[0]->measures.object.d == 0.5 && !rows[0]->same_object);
  }
};

ADS_SUITE(ExplanationTest);

}  // namespace ads::test

#include "explanation_test.moc"
