#include "core/align/dino/silhouette_turn.h"

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class SilhouetteTurnTest : public QObject {
  Q_OBJECT

  static Mask teapot(const TeapotView& view) {
    const cv::Mat1b pixels = teapot_picture(view).mask;
    return {pixels, pixels.size()};
  }

 private slots:
  void only_a_wrong_angle_gains_from_turning() {
    const Mask source = teapot({.centre = {150, 120}, .radius = 55});
    const Mask turned = teapot({.centre = {190, 100}, .radius = 35, .degrees = 110});
    QVERIFY(gain_from_turning(source, turned, {}) > 0.1);
    QVERIFY(gain_from_turning(source, turned, rotation(-100) * scaling(1.8, 1.3)) < 0);
    QVERIFY(gain_from_turning(source, teapot({.centre = {90, 150}, .radius = 40}), {}) < 0);
  }
};

ADS_SUITE(SilhouetteTurnTest);

}  // namespace ads::test

#include "silhouette_turn_test.moc"
