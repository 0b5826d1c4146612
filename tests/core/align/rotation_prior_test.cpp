#include "core/align/rotation_prior.h"

#include "tests/support/suite.h"

namespace ads::test {

class RotationPriorTest : public QObject {
  Q_OBJECT

  // The head is sure of these quarters. Without any, the features have no head.
  static ObjectView view_turned_by(std::optional<int> quarters) {
    PatchFeatures features;
    if (quarters) {
      features.rotation_logits = cv::Mat1f::zeros(6, kQuarterTurns);
      features.rotation_logits.col(*quarters) = 9;
    }
    return {std::make_shared<PatchFeatures>(features), {}, {}, cv::Mat1f::ones(6, 1)};
  }

 private slots:
  void the_likely_pose_takes_the_ones_up_to_the_others() {
    const RotationPrior prior({view_turned_by(0), view_turned_by(1)}, 4);
    QCOMPARE(prior.turns()[0].quarters.source, 0);
    QCOMPARE(prior.turns()[0].quarters.target, 1);
    QVERIFY(prior.turns()[0].chance > 0.99);
    // Whatever its size, and mirrored about the upright object's vertical or not.
    for (const Affine& upright : {scaling(3, 3), scaling(-1, 1)})
      ADS_NEAR(prior.chance_of(upright * rotation(-90)), 1, 0.01);
    QVERIFY(prior.chance_of({}) < 0.1 && prior.chance_of(rotation(90)) < 0.01);
  }

  void features_without_a_head_leave_every_turn_open() {
    const RotationPrior prior({view_turned_by({}), view_turned_by({})}, 4);
    QCOMPARE(prior.turns()[0].quarters.target, 0);
    ADS_NEAR(prior.turns()[0].chance, 19.0 / 49, 1e-9);
    ADS_NEAR(prior.turns()[3].chance, 10.0 / 49, 1e-9);
  }
};

ADS_SUITE(RotationPriorTest);

}  // namespace ads::test

#include "rotation_prior_test.moc"
