#include "core/run/runner.h"

#include "core/run/results_csv.h"
#include "tests/support/runners.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

class RunnerTest : public QObject {
  Q_OBJECT

  class NamedEngine : public CountingEngine {
   public:
    EngineInfo said = CountingEngine::info();
    EngineInfo info() const override { return said; }
  };

  QTemporaryDir folder_;
  Card card_;
  NamedEngine engine_;
  PairList list_{.origin = {},
                 .root = folder_.path(),
                 .truth = Truth::keypoints,
                 .rows = {{"a.png", "b.png"}}};

  // The row as a table has it, and how many alignments that took.
  std::pair<QByteArray, int> row(const Runner& runner, const Method& method = {"classical"}) {
    const PairResult result = runner.result(list_, 0, pair_of(list_, 0, method));
    return {results_line(list_, 0, result, Convention::object), engine_.take_count()};
  }

 private slots:
  void init() {
    card_.write(folder_.filePath("a.png"), Card::placed(0));
    card_.write(folder_.filePath("b.png"), Card::placed(1, 1.1));
    list_.rows[0] = {.source = "a.png",
                     .target = "b.png",
                     .source_points = {Card::placed(0)({90, 80}), Card::placed(0)({220, 160})},
                     .target_points = {Card::placed(1, 1.1)({90, 80}), {0, 0}}};
  }

  void a_row_from_the_store_is_the_row_that_was_computed_wherever_its_files_are() {
    const OwnRunner runner(engine_);
    const auto [line, alignments] = row(*runner);
    QCOMPARE(alignments, 1);
    QCOMPARE(row(*runner), std::pair(line, 0));
    QCOMPARE(row(plain_runner(engine_)), std::pair(line, 1));

    write_file(folder_.filePath("copy.png"), read_file(folder_.filePath("b.png")));
    list_.rows[0].target = "copy.png";
    QCOMPARE(row(*runner), std::pair(QByteArray(line).replace("b.png", "copy.png"), 0));
  }

  void whatever_a_row_rests_on_renews_it_and_only_that_much() {
    const OwnRunner runner(engine_);
    const auto renews = [&](int alignments, const Method& method = {"classical"}) {
      const auto kept = row(*runner, method);
      return kept == std::pair(row(plain_runner(engine_), method).first, alignments);
    };
    QVERIFY(renews(1));
    QVERIFY(renews(0, {.engine = "classical", .pose = PoseModel::perspective}));
    QVERIFY(renews(1, {.engine = "classical", .assumptions = {.whole_picture = true}}));
    list_.rows[0].target_points[1] = Card::placed(1, 1.1)({220, 160});
    QVERIFY(renews(0));
    list_.rows[0].flip = true;
    QVERIFY(renews(1));
    card_.write(folder_.filePath("b.png"), Card::placed(2));
    QVERIFY(renews(1));
    for (const auto member :
         {&EngineInfo::precision, &EngineInfo::features, &EngineInfo::settings}) {
      engine_.said.*member = "another";
      QVERIFY(renews(1));
    }
  }

  void a_file_that_changes_meanwhile_leaves_no_numbers_under_its_new_content() {
    const OwnRunner runner(engine_);
    const auto change = [&](const Comparison&) {
      card_.write(folder_.filePath("b.png"), Card::placed(3));
    };
    QCOMPARE((*runner).result(list_, 0, pair_of(list_, 0, {"classical"}), change).inputs,
             kInputsChanged);
    const QByteArray after = row(*runner).first;
    QCOMPARE(after, row(plain_runner(engine_)).first);
  }
};

ADS_SUITE(RunnerTest);

}  // namespace ads::test

#include "runner_test.moc"
