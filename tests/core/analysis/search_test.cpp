#include "core/analysis/search/search.h"

#include "core/analysis/search/coarse_score.h"
#include "tests/support/suite.h"

namespace ads::test {

class SearchTest : public QObject {
  Q_OBJECT

  using Order = std::vector<size_t>;

  static PairResult result_with(double d, bool reliable = true) {
    PairResult result{.ok = true, .reliable = reliable};
    result.measures.object.d = d;
    return result;
  }

 private slots:
  void sure_guesses_go_by_distance() {
    QCOMPARE(likeliest_first({{{0.05, 0.9}}, {}, {{0.02, 0.9}}, {{0, 0.9}}, {{0.03, 0.9}}}, 2),
             (Order{3, 2, 4, 0, 1}));
    QCOMPARE(likeliest_first({{{0.05, 0.9}}, {{0.02, 0.9}}}, 10), (Order{1, 0}));
    QCOMPARE(likeliest_first({}, 10), Order());
  }

  void a_near_guess_in_doubt_goes_before_a_far_one_that_is_sure() {
    QCOMPARE(likeliest_first({{{0.1, 0.99}}, {{0.02, 0.3}}, {{0.03, 0.99}}}, 1), (Order{2, 1, 0}));
  }

  void a_far_guess_that_is_sure_goes_first_where_such_are_few() {
    QCOMPARE(likeliest_first({{{0.04, 0.1}}, {{0.02, 0.1}}, {{0.3, 0.99}}, {{0.08, 0.1}}}, 2),
             (Order{2, 1, 0, 3}));
  }

  void a_pose_that_may_yet_win_keeps_its_target_in_the_running() {
    const CoarseScore poor{0.07, 0.2, 0.6};
    QCOMPARE(
        likeliest_first(
            {{{0.07, 0.9}}, {poor, {0.09, 0.2, 0.4}}, {poor, {0.03, 0.7, 0.4}}, {{0.03, 0.9}}}, 1),
        (Order{3, 2, 0, 1}));
  }

  void leaders_count_the_results_since_one_joined_them() {
    Leaders leaders(2, Difference::shape, Convention::object);
    Order counts;
    for (const PairResult& result :
         {result_with(0.2), result_with(0.4), result_with(0.5), result_with(0.1, false),
          PairResult(), result_with(0.3), result_with(0.35), result_with(0.3)}) {
      leaders.add(result);
      counts.push_back(leaders.unbeaten_for());
    }
    QCOMPARE(counts, (Order{0, 0, 1, 2, 2, 0, 1, 2}));
  }
};

ADS_SUITE(SearchTest);

}  // namespace ads::test

#include "search_test.moc"
