#include "core/analysis/inspection/inspector.h"

#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include "core/analysis/inspection/escapes.h"
#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"
#include "tests/support/second_shot.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace ads::test {

class InspectorTest : public QObject {
  Q_OBJECT

  static constexpr int kGood = 6;
  static inline const cv::Rect kFlaw{220, 160, 14, 10};
  QTemporaryDir scratch_;
  Card card_;
  CountingEngine engine_;
  InspectionSpec spec_{scratch_.filePath("good"), {"classical"}};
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

  cv::Mat3b flawed(const cv::Rect& flaw) const {
    cv::Mat3b picture = numbered(7);
    cv::bitwise_not(picture(flaw), picture(flaw));
    return picture;
  }

  Inspected inspected(const Inspector& inspector, const cv::Mat3b& picture,
                      const Affine& pose = Card::placed(20)) const {
    card_.write(scratch_.filePath("part.png"), pose, picture);
    return inspector.inspect(*runner_, {scratch_.filePath("part.png")});
  }

  // The good parts, and that one.
  Inspector with_another(const cv::Mat3b& picture) const {
    InspectionSpec spec = spec_;
    spec.good = {{scratch_.filePath("another.png")}};
    card_.write(spec.good[0].path, Card::placed(7), picture);
    return {*runner_, spec};
  }

  // Drawn on a card in its own pose, and not on the part that is judged.
  Inspector with_regions(const cv::Rect& region, const cv::Rect& ignored) const {
    InspectionSpec spec = spec_;
    const auto mask = [&](const cv::Rect& box) {
      return box.empty() ? MaskSpec()
                         : MaskSpec{.saved = Mask::of_box(box, card_.picture().size())};
    };
    spec.regions = {
        {.path = "drawn", .picture = to_qimage(numbered(6))}, mask(region), mask(ignored)};
    return {*runner_, spec};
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

  void a_flaw_elsewhere_fails_and_is_pointed_at_on_a_map_that_peaks_at_the_score() const {
    const auto [judgement, pictures] = inspected(*inspector_, flawed(kFlaw));
    QCOMPARE(judgement.verdict, Verdict::fail);
    QVERIFY(judgement.findings.at(0).box.contains(Card::placed(20)({227, 165})));
    ADS_CONTAINS(judgement.reason, "lower right");
    double peak = 0;
    cv::Point at;
    cv::minMaxLoc(pictures.map_at_part_size(), nullptr, &peak, nullptr, &at);
    ADS_NEAR(peak, judgement.score.value(), 1e-3);
    QVERIFY(judgement.findings[0].box.contains(at));
  }

  void what_cannot_be_aligned_fails_and_what_cannot_be_read_or_seen_is_unsure() const {
    const Judgement other = judged(Card(2).picture());
    QCOMPARE(other.verdict, Verdict::fail);
    ADS_CONTAINS(other.reason, "cannot be aligned");
    write_file(scratch_.filePath("empty.png"), "");
    const Judgement unread = inspector_->judge(*runner_, scratch_.filePath("empty.png"));
    QCOMPARE(unread.verdict, Verdict::unsure);
    ADS_CONTAINS(unread.reason, "empty.png");
    const Judgement blank = judged(cv::Mat3b(card_.picture().size(), cv::Vec3b::all(0)));
    QCOMPARE(blank.verdict, Verdict::unsure);
  }

  void a_mirrored_part_fails_and_so_does_one_of_other_proportions() const {
    const Point middle = centre_of(card_.picture().size());
    const auto reason = [&](double x, double y) {
      const Affine pose = Card::placed(20) * about(middle, scaling(x, y));
      const Judgement judgement = inspected(*inspector_, numbered(7), pose).judgement;
      return verdict_name(judgement.verdict) + ": " + judgement.reason;
    };
    ADS_CONTAINS(reason(-1, 1), "fail: It is a mirror image");
    ADS_CONTAINS(reason(1, 0.9), "fail: It is 11% wider for its height");
    QCOMPARE(reason(0.9, 0.9), "pass: ");
  }

  void a_part_that_has_darkened_where_its_surroundings_have_not_is_called_darker() const {
    cv::Mat3b burnt = numbered(7);
    burnt(Card::box()) *= 0.5;
    const Judgement judgement = judged(burnt);
    QCOMPARE(judgement.verdict, Verdict::fail);
    for (const Finding& finding : judgement.findings) QVERIFY(!finding.text.startsWith("A light"));
    ADS_CONTAINS(judgement.reason, "dark");
  }

  void a_part_that_is_dark_but_for_its_label_is_not_called_light() const {
    cv::Mat3b emptied = numbered(7);
    emptied(cv::Rect(60, 90, 200, 100)) *= 0.25;
    ADS_CONTAINS(judged(emptied).reason, "A large area darker");
  }

  void copies_count_once() const {
    InspectionSpec spec = spec_;
    for (int i = 0; i < 2 * kGood; ++i) {
      const QString copy = scratch_.filePath(QString(i < kGood ? "%1.png" : "%1.jpg").arg(i));
      QVERIFY(QImage(scratch_.filePath(QString("good/%1.png").arg(i % kGood))).save(copy, {}, 97));
      spec.good.push_back({copy});
    }
    const Inspector copied(*runner_, spec);
    QCOMPARE(copied.good_count(), kGood);
    ADS_CONTAINS(copied.warnings().join(' '), "count once");
    QCOMPARE(inspected(copied, numbered(7)).judgement.score, judged(numbered(7)).score);
  }

  void a_faulty_part_among_the_good_ones_is_named_and_left_out() const {
    const Inspector misfiled = with_another(flawed(kFlaw));
    ADS_CONTAINS(misfiled.warnings().join(' '), "“another.png” is unlike the others");
    QCOMPARE(misfiled.good_count(), kGood);
    QCOMPARE(inspected(misfiled, flawed(kFlaw)).judgement.verdict, Verdict::fail);
    QCOMPARE(with_another(numbered(6)).good_count(), kGood + 1);
  }

  void one_good_part_gives_verdicts_and_says_how_unsure_they_are() const {
    const Inspector lone(*runner_, {{}, spec_.method, {}, {{scratch_.filePath("good/0.png")}}});
    ADS_CONTAINS(lone.warnings().join(' '), "the limit is a guess");
    cv::Mat3b picture = numbered(0);
    QCOMPARE(inspected(lone, picture).judgement.verdict, Verdict::pass);
    cv::bitwise_not(picture(kFlaw), picture(kFlaw));
    QCOMPARE(inspected(lone, picture).judgement.verdict, Verdict::fail);
  }

  void regions_follow_the_part_and_decide_what_is_judged() const {
    const cv::Rect around_flaw(200, 140, 55, 45);
    const cv::Rect elsewhere(130, 70, 14, 10);
    const Inspector ignoring = with_regions({}, around_flaw);
    QCOMPARE(inspected(ignoring, flawed(kFlaw)).judgement.verdict, Verdict::pass);
    QCOMPARE(inspected(ignoring, flawed(elsewhere)).judgement.verdict, Verdict::fail);
    const Inspector narrow = with_regions(around_flaw, {});
    QCOMPARE(inspected(narrow, flawed(kFlaw)).judgement.verdict, Verdict::fail);
    QCOMPARE(inspected(narrow, flawed(elsewhere)).judgement.verdict, Verdict::pass);
    ADS_CONTAINS(failure_of([&] { with_regions(kFlaw, around_flaw); }), "nothing of the part");
  }

  void a_saved_reference_judges_alike_with_its_limit_and_a_damaged_one_is_refused() const {
    Inspector strict = *inspector_;
    strict.set_limit({.by_hand = 0.5});
    const QByteArray bytes = strict.file_bytes();
    QVERIFY(!bytes.contains(scratch_.path().toUtf8()));
    const Judgement again = inspected(Inspector("line", bytes), flawed(kFlaw)).judgement;
    QCOMPARE(again.score, 2 * judged(flawed(kFlaw)).anomaly);
    QCOMPARE(again.reference, inspector_->checksum());

    const auto refusal = [](const QByteArray& file) {
      return failure_of([&] { Inspector("line", file); });
    };
    ADS_CONTAINS(refusal(bytes.chopped(100)), "damaged or cut short");
    ADS_CONTAINS(refusal(QByteArray(bytes).replace("\"version\":1", "\"version\":2")), "newer ads");
    ADS_CONTAINS(refusal("{}"), "not a reference");
  }

  void known_faulty_parts_show_what_escapes_at_each_limit() const {
    const std::vector<Judgement> faulty{judged(flawed(kFlaw)), judged(numbered(8)), {}};
    const EscapeCheck check = check_escapes(*inspector_, faulty);
    ADS_CONTAINS(check.sentence(), "1 of 2 known faulty parts would escape");
    QCOMPARE(check.unsure, 1U);
    QCOMPARE(check.rows.front().escapes, 0U);
    QVERIFY(faulty[1].anomaly - check.rows.front().limit <= 0.01);
    QCOMPARE(check.at(faulty[0].anomaly).escapes, 2U);
    QCOMPARE(check.at(0).good_failed, size_t{kGood});
  }

  void a_whole_picture_is_the_object_and_the_row_says_so() {
    InspectionSpec whole = spec_;
    whole.method.assumptions.whole_picture = true;
    const Inspector inspector(*runner_, whole);
    QVERIFY(inspector.reference().exemplar.mask.saved.is_whole());
    const Judgement part = inspector.judge(*runner_, scratch_.filePath("good/1.png"));
    const QByteArray csv = inspection_line(part, whole.method, Convention::object);
    QVERIFY(csv.contains(",whole_image,") && csv.contains(",whole,false"));
  }

  void too_few_good_parts_for_the_rate_are_named() {
    ADS_CONTAINS(inspector_->warnings().join(' '),
                 "too few to hold false alarms to 5%: that takes 19");
    Inspector lenient = *inspector_;
    lenient.set_limit({0.2});
    QVERIFY(!lenient.warnings().join(' ').contains("too few"));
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
    changed.set_limit({0.5});
    const QByteArray lenient = table(*runner_, changed);
    QCOMPARE(table(*runner_, *inspector_), strict);
    QCOMPARE(engine_.take_count(), 0);

    QVERIFY(lenient != strict);
    const Runner fresh = plain_runner(engine_);
    Inspector anew(fresh, spec_);
    anew.set_limit({0.5});
    QCOMPARE(lenient, table(fresh, anew));
  }

  void a_good_part_that_changes_after_it_was_learnt_changes_no_verdict() {
    const QString path = scratch_.filePath("good/" + inspector_->reference().exemplar.path);
    const QByteArray before = read_file(path);
    card_.write(path, Card::placed(30), numbered(9));
    const Judgement meanwhile = inspected(*inspector_, numbered(8)).judgement;
    write_file(path, before);
    QCOMPARE(meanwhile.score,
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

  void the_limit_lets_up_to_the_share_that_was_asked_for_fail() {
    cv::RNG random(2);
    const auto draw = [&](size_t count) {
      std::vector<CueValues> parts(count);
      for (CueValues& part : parts) {
        part[Cue::patches] = std::exp(random.gaussian(0.15));
        part[Cue::surface] = std::exp(random.gaussian(0.5));
      }
      return parts;
    };
    for (const auto& [count, rate] : {std::pair(20, 0.05), {200, 0.2}}) {
      constexpr int kRounds = 100;
      double failed = 0;
      for (int round = 0; round < kRounds; ++round) {
        const std::vector<CueValues> good = draw(count);
        const CueValues tolerances = tolerances_for(good);
        std::vector<double> anomalies;
        anomalies.reserve(good.size());
        for (const CueValues& part : good) anomalies.push_back(part.over(tolerances).greatest());
        const double limit = limit_for(anomalies, rate);
        for (const CueValues& part : draw(100))
          failed += part.over(tolerances).greatest() > limit ? 0.01 / kRounds : 0;
      }
      QVERIFY2(failed > rate / 4 && failed < 1.2 * rate, qPrintable(QString::number(failed)));
    }
  }

  void no_one_good_part_decides_a_tolerance() {
    std::vector<CueValues> good(20);
    for (size_t i = 0; i < good.size(); ++i) good[i][Cue::surface] = 1 + 0.05 * double(i);
    const double before = tolerances_for(good)[Cue::surface].value();
    good.back()[Cue::surface] = 1000;
    QCOMPARE(tolerances_for(good)[Cue::surface], before);
  }
};

ADS_SUITE(InspectorTest);

}  // namespace ads::test

#include "inspector_test.moc"
