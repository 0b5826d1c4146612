#include "core/segment/plain_background.h"

#include <opencv2/imgproc.hpp>

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace ads::test {

class PlainBackgroundTest : public QObject {
  Q_OBJECT

  const cv::Size size_{320, 240};
  const cv::Mat1b disc_ = [this] {
    cv::Mat1b disc(size_, 0);
    cv::circle(disc, {150, 120}, 80, 255, cv::FILLED);
    return disc;
  }();

  // As a network sees it: coarse, ragged and a little too small.
  cv::Mat1f rough_logits() const {
    cv::Mat1f logits(size_ / 8);
    cv::RNG random(1);
    for (cv::Point p; p.y < logits.rows; ++p.y) {
      for (p.x = 0; p.x < logits.cols; ++p.x) {
        const double inside = 76 - cv::norm(Point(p) * 8 + Point(3.5, 3.5) - Point(150, 120));
        logits(p) = static_cast<float>(inside / 4 + random.gaussian(1));
      }
    }
    return logits;
  }

  // Noisy, and darker to one side.
  cv::Mat3b paper() const {
    cv::Mat3b picture(size_);
    cv::RNG(2).fill(picture, cv::RNG::NORMAL, cv::Scalar::all(235), cv::Scalar::all(2));
    for (int x = 0; x < picture.cols; ++x) picture.col(x) -= cv::Scalar::all(x / 10.0);
    return picture;
  }

  double fit_of(cv::Mat3b background, const std::function<void(cv::Mat3b&)>& paint = {}) const {
    background.setTo(cv::Scalar(30, 40, 90), disc_);
    if (paint) paint(background);
    const std::optional<cv::Mat1b> cut = cut_from_plain_background(background, rough_logits());
    return cut ? overlap(cv::Mat1b(*cut > 127), disc_) : 0;
  }

 private slots:
  void the_outline_is_exact_where_the_networks_is_ragged() {
    cv::Mat1f logits;
    cv::resize(rough_logits(), logits, size_);
    QVERIFY(overlap(cv::Mat1b(logits > 0), disc_) < 0.93);
    QVERIFY(fit_of(paper()) > 0.99);
  }

  void a_patch_of_the_backgrounds_colour_stays_and_a_neighbour_does_not() {
    QVERIFY(fit_of(paper(), [](cv::Mat3b& picture) {
              cv::circle(picture, {150, 120}, 30, cv::Scalar::all(220), cv::FILLED);
              picture({250, 20, 30, 200}).setTo(cv::Scalar(30, 40, 90));
            }) > 0.99);
  }

  void a_soft_shadow_is_background() {
    cv::Mat1f shade(size_, 0.0F);
    cv::circle(shade, {165, 135}, 80, 0.25, cv::FILLED);
    cv::GaussianBlur(shade, shade, {}, 5);
    cv::Mat3b shaded = paper();
    shaded.forEach([&](cv::Vec3b& pixel, const int* at) { pixel *= 1 - shade(at[0], at[1]); });
    QVERIFY(fit_of(shaded) > 0.985);
  }

  void an_object_stands_alone_unless_something_meets_the_border() {
    cv::Mat3b picture = paper();
    QVERIFY(!stands_on_plain_background(picture, disc_));
    picture.setTo(cv::Scalar(30, 40, 90), disc_);
    QVERIFY(stands_on_plain_background(picture, disc_));
    picture.rowRange(118, 122).setTo(cv::Scalar(30, 40, 90));
    QVERIFY(!stands_on_plain_background(picture, disc_));
  }

  void a_busy_background_is_left_to_the_network() {
    QCOMPARE(fit_of(textured_picture(size_, 1)), 0);
  }
};

ADS_SUITE(PlainBackgroundTest);

}  // namespace ads::test

#include "plain_background_test.moc"
