#include "core/align/confidence.h"

#include "tests/support/suite.h"

namespace ads::test {

class ConfidenceTest : public QObject {
  Q_OBJECT

  // As for two cats seen from one side.
  const Evidence usual_{.kind = 0.6,
                        .parts = 0.7,
                        .inliers = 0.75,
                        .silhouettes = 0.8,
                        .edges = 0.1,
                        .anisotropy = 1.3,
                        .rotation = 0.8};

 private slots:
  void each_kind_of_evidence_counts_the_right_way() {
    for (const auto term : {&Evidence::kind, &Evidence::parts, &Evidence::inliers,
                            &Evidence::silhouettes, &Evidence::rotation, &Evidence::pose_chance}) {
      Evidence better = usual_;
      better.*term += 0.1;
      QVERIFY(confidence_from(better) > confidence_from(usual_));
    }
    Evidence squashed = usual_;
    squashed.anisotropy = 3;
    QVERIFY(confidence_from(squashed) < confidence_from(usual_));
  }

  void a_tie_between_two_turns_is_doubted_however_well_they_fit() {
    Evidence tied = usual_;
    tied.pose_chance = 0.5;
    QCOMPARE(doubt_from(tied), Doubt::ambiguous_pose);
  }

  void the_reason_tells_another_kind_from_another_view() {
    QVERIFY(!doubt_from(usual_));
    QCOMPARE(doubt_from(
                 {.kind = 0.6, .parts = 0.3, .inliers = 0.3, .silhouettes = 0.5, .anisotropy = 2}),
             Doubt::different_viewpoint);
    QCOMPARE(doubt_from({.kind = 0.1, .parts = 0.3, .inliers = 0.6, .silhouettes = 0.8}),
             Doubt::no_common_object);
  }

  void the_same_surface_needs_no_other_evidence() {
    QVERIFY(confidence_from({.edges = 0.9, .rotation = 0.01}) > 0.9);
  }
};

ADS_SUITE(ConfidenceTest);

}  // namespace ads::test

#include "confidence_test.moc"
