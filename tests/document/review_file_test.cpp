#include "core/document/review_file.h"

#include <QTemporaryDir>

#include "core/base/files.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class ReviewFileTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  const PairList list_ = open_pair_list(project_path("tests/document/review-version-1/pairs.csv"));
  const QByteArray released_ = read_file(review_beside(list_));
  const QString path_ = folder_.filePath("pairs.ads-review");

  Review put_mark(size_t row, Mark mark) const {
    Review before;
    ReviewFile(path_, list_, before).put_work(row, {.marking = {mark}}, {});
    return before;
  }

 private slots:
  void version_1_opens() {
    const Review review = read_review(review_beside(list_), list_);
    QCOMPARE(review.warnings, QStringList());
    QCOMPARE(review.place, 2U);
    QCOMPARE(review.work.size(), 2U);
    const QString inputs = checksum_of_files(files_of(pair_of(list_, 0).images));
    const RowWork& first = review.work.at(0);
    QCOMPARE(first.marking, (RowMarking{Mark::accepted, inputs}));
    QCOMPARE(first.choices->inputs, inputs);
    QCOMPARE(first.choices->corrections.strokes.size(), 1U);
    QCOMPARE(first.choices->corrections.landmarks.size(), 1U);
    QCOMPARE(first.annotations.at(0).text, "spout");
    QCOMPARE(review.work.at(1).marking.mark, Mark::rejected);
    QCOMPARE(review.work.at(1).notes, "Chipped, \"badly\"");

    QCOMPARE(review.results.size(), 3U);
    for (const auto& [row, method, choices, result] : review.results) {
      QCOMPARE(method, "classical affine");
      QCOMPARE(result.corrected, row == 0);
      if (row != 0) continue;
      QCOMPARE(result.inputs, inputs);
      ADS_NEAR(result.measures.object.pose.t, 0.130, 1e-3);
      ADS_NEAR(*result.measures.object.a, 0.0540, 1e-4);
    }
  }

  void a_file_that_was_cut_anywhere_keeps_its_whole_lines_and_goes_on() {
    for (qsizetype size = 0; size < released_.size(); size += 37) {
      write_file(path_, released_.first(released_.lastIndexOf('\n', size) + 1));
      std::map<size_t, RowWork> expected = read_review(path_, list_).work;
      write_file(path_, released_.first(size + 1));
      const Review cut = put_mark(2, Mark::rejected);
      QCOMPARE(cut.warnings, QStringList());
      // Without its end alone, the last line is whole.
      if (released_[size + 1] == '\n') continue;
      expected[2].marking.mark = Mark::rejected;
      const Review after = read_review(path_, list_);
      QVERIFY(after.work == expected && after.warnings.isEmpty());
    }
  }

  void a_damaged_line_is_named_and_the_rest_is_read() {
    write_file(path_, QByteArray(released_).replace("\"accepted\"", "\"accep"));
    const Review review = put_mark(2, Mark::accepted);
    ADS_CONTAINS(review.warnings.join(' '), "is damaged at line");
    QCOMPARE(review.work.at(0).marking.mark, Mark::none);
    QCOMPARE(review.work.at(1).marking.mark, Mark::rejected);
    QVERIFY(read_file(path_).contains("\"accep}"));
  }

  void a_file_that_is_not_ours_to_write_is_left_as_it_is() {
    const QByteArray newer = QByteArray(released_).replace("\"version\":1", "\"version\":2");
    for (const auto& [text, cause] :
         {std::pair(newer, "needs a newer ads"), {QByteArray("my notes"), "not a review"}}) {
      write_file(path_, text);
      ADS_CONTAINS(failure_of([&] { put_mark(0, Mark::rejected); }), cause);
      QCOMPARE(read_file(path_), text);
    }
  }
};

ADS_SUITE(ReviewFileTest);

}  // namespace ads::test

#include "review_file_test.moc"
