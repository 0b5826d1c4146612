#include "core/analysis/inspection/inspector.h"

#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/second_shot.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

class InspectorTest : public QObject {
  Q_OBJECT

  static constexpr int kGood = 6;
  QTemporaryDir scratch_;
  Card card_;
  CountingEngine engine_;
  InspectionSpec spec_{scratch_.filePath("good"), 0.05, {"classical"}};
  OwnRunner runner_{engine_};
  std::optional<Inspector> inspector_;

  // Every card has a number of its own, as good parts may.
  cv::Mat3b numbered(int number) const {
    cv::Mat3b picture = card_.picture().clone();
    picture(cv::Rect(75, 62, 34, 26)) = cv::Vec3b::all(230);
    cv::putText(picture, std::to_string(number), {83, 84}, cv::FONT_HERSHEY_SIMPLEX, 0.8, {}, 2);
    return picture;
  }

  Judgement judged(const cv::Mat3b& picture) const {
    card_.write(scratch_.filePath("part.png"), Card::placed(20), picture);
    return inspector_->judge(*runner_, scratch_.filePath("part.png"));
  }

 private slots:
  void initTestCase() {
    for (int i = 0; i < kGood; ++i) {
      card_.write(scratch_.filePath(QString("good/%1.png").arg(i)), Card::placed(i), numbered(i));
    }
    inspector_.emplace(*runner_, spec_);
  }

  void what_varies_among_the_good_ones_passes_in_any_light() const {
    cv::RNG random(1);
    QCOMPARE(judged(in_other_light(numbered(7), random)).verdict, Verdict::pass);
  }

  void a_flaw_elsewhere_fails_and_is_pointed_at() const {
    cv::Mat3b flawed = numbered(7);
    const cv::Rect flaw(220, 160, 14, 10);
    cv::bitwise_not(flawed(flaw), flawed(flaw));
    const Judgement judgement = judged(flawed);
    QCOMPARE(judgement.verdict, Verdict::fail);
    QVERIFY(judgement.score > 1);
    QVERIFY(judgement.findings.at(0).box.contains(Card::placed(20)({227, 165})));
    ADS_CONTAINS(judgement.reason, "lower right");
  }

  void what_cannot_be_aligned_or_read_is_unsure() const {
    QCOMPARE(judged(Card(2).picture()).verdict, Verdict::unsure);
    write_file(scratch_.filePath("empty.png"), "");
    const Judgement unread = inspector_->judge(*runner_, scratch_.filePath("empty.png"));
    QCOMPARE(unread.verdict, Verdict::unsure);
    ADS_CONTAINS(unread.reason, "empty.png");
  }

  void a_whole_picture_is_whole_on_both_sides_and_says_so() {
    InspectionSpec whole = spec_;
    whole.method.assumptions.whole_picture = true;
    bool target_is_whole = false;
    const Judgement part =
        Inspector(*runner_, whole)
            .judge(*runner_, scratch_.filePath("good/1.png"), [&](const Comparison& made) {
              target_is_whole = made.alignment.target_mask.is_whole();
            });
    QVERIFY(target_is_whole);
    const QByteArray csv = inspection_line(part, whole.method, Convention::object);
    QVERIFY(csv.contains(",whole_image,") && csv.contains(",whole,false"));
  }

  void too_few_good_parts_for_the_rate_are_named() {
    ADS_CONTAINS(inspector_->warnings().join(' '),
                 "too few to hold false alarms to 5%: that takes 19");
    InspectionSpec lenient = spec_;
    lenient.false_alarms = 0.2;
    QVERIFY(Inspector(*runner_, lenient).warnings().isEmpty());
  }

  void another_rate_aligns_nothing_and_gives_what_a_fresh_run_at_that_rate_does() {
    QStringList parts;
    for (const int shade : {0, 25, 255}) {
      cv::Mat3b picture = numbered(7);
      picture(cv::Rect(220, 160, 14, 10)) += cv::Scalar::all(shade);
      parts << scratch_.filePath(QString("shade-%1.png").arg(shade));
      card_.write(parts.back(), Card::placed(20), picture);
    }
    const auto table = [&](const Runner& runner, const Inspector& inspector) {
      QByteArray text;
      for (const QString& path : parts)
        text += inspection_line(inspector.judge(runner, path), spec_.method, Convention::object);
      return text;
    };
    const QByteArray strict = table(*runner_, *inspector_);
    engine_.take_count();
    Inspector changed = *inspector_;
    changed.set_false_alarms(0.5);
    const QByteArray lenient = table(*runner_, changed);
    QCOMPARE(table(*runner_, *inspector_), strict);
    QCOMPARE(engine_.take_count(), 0);

    QVERIFY(lenient != strict);
    const Runner fresh = plain_runner(engine_);
    QCOMPARE(lenient, table(fresh, Inspector(fresh, changed.spec())));
  }

  void no_part_is_judged_against_a_template_that_has_changed_since() {
    const QString path = inspector_->list_of({}).common_source->spec.path;
    const QByteArray before = read_file(path);
    card_.write(path, Card::placed(30), numbered(9));
    const Judgement meanwhile = judged(numbered(8));
    write_file(path, before);
    QCOMPARE(meanwhile.verdict, Verdict::unsure);
    ADS_CONTAINS(meanwhile.reason, "has changed since it was learnt");
    QCOMPARE(judged(numbered(8)).score,
             inspector_->judge(plain_runner(engine_), scratch_.filePath("part.png")).score);
  }

  void the_reference_is_kept_until_a_good_part_changes() {
    const double score = judged(numbered(7)).score.value();
    engine_.take_count();
    inspector_.emplace(*runner_, spec_);
    QCOMPARE(judged(numbered(7)).score, score);
    QCOMPARE(engine_.take_count(), 0);

    Card(2).write(scratch_.filePath("good/5.png"), {});
    const Inspector renewed(*runner_, spec_);
    QCOMPARE(renewed.good_count(), kGood - 1);
    ADS_CONTAINS(renewed.warnings().join(' '), "5.png” is left out");
  }

  void the_limit_is_the_good_score_that_the_rate_allows() {
    std::vector<double> scores(39);
    std::iota(scores.begin(), scores.end(), 1);
    QCOMPARE(limit_for(scores, 0.05).most, 38);
    QCOMPARE(limit_for(scores, 0.25).most, 30);
    QCOMPARE(limit_for(scores, 0.01).false_alarms, 0.025);
    QVERIFY(limit_for(scores, 0.01).most > 39);
  }
};

ADS_SUITE(InspectorTest);

}  // namespace ads::test

#include "inspector_test.moc"
