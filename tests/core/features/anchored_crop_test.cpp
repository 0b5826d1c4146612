#include "core/features/anchored_crop.h"

#include <opencv2/imgproc.hpp>

#include "tests/support/suite.h"

namespace ads::test {

class AnchoredCropTest : public QObject {
  Q_OBJECT

  const cv::Size size_{500, 375};

  // A window on one larger picture.
  Profiles seen_from(cv::Point corner) const {
    cv::Mat3b blotches(30, 40);
    cv::RNG(3).fill(blotches, cv::RNG::UNIFORM, 0, 256);
    cv::Mat3b world;
    cv::resize(blotches, world, {600, 450});
    return profiles_of(world({corner, size_}));
  }

 private slots:
  void the_patches_move_with_the_picture() {
    const cv::Rect2d box(120, 80, 260, 170);
    const Crop first = anchored_crop(seen_from({20, 20}), box, 272, Framing::close_up);
    for (const cv::Point by : {cv::Point(1, 0), {0, 1}, {-3, 2}}) {
      const Crop moved =
          anchored_crop(seen_from(cv::Point(20, 20) - by), box + Point(by), 272, Framing::close_up);
      QCOMPARE(moved.grid, first.grid);
      ADS_NEAR(cv::norm(moved.box().tl() - first.box().tl() - Point(by)), 0, 0.2);
    }
  }

  void a_slightly_different_box_mostly_gets_the_same_crop() {
    const Profiles image = seen_from({});
    const auto crop_at = [&](double x) {
      return anchored_crop(image, {x, 80, 260, 170}, 272, Framing::close_up).box();
    };
    int changes = 0;
    for (int x = 100; x < 150; ++x) changes += crop_at(x) == crop_at(x + 1) ? 0 : 1;
    QVERIFY(changes >= 3 && changes <= 8);  // Each edge passes three or four patches.
  }

  void the_crop_has_about_the_patches_and_the_box_that_were_asked_for() {
    const Profiles image = seen_from({});
    for (const cv::Rect2d& box :
         {cv::Rect2d(120, 80, 260, 170), {30, 40, 9, 300}, {200, 200, 2, 2}, bounds_of(size_)}) {
      const Crop crop = anchored_crop(image, box, 272, Framing::scene);
      ADS_NEAR(crop.grid.area(), 272, 55);
      const cv::Matx22d patch = crop.image_from_grid().linear;
      ADS_NEAR(crop.box().x, box.x, patch(0, 0) / 2);
      ADS_NEAR(crop.box().br().y, box.br().y, patch(1, 1) / 2);
    }
  }

  void a_close_up_leaves_out_nothing_at_the_images_edge() {
    for (int shift = 0; shift < 30; shift += 3) {
      const cv::Rect2d whole = bounds_of(size_);
      const cv::Rect2d seen =
          anchored_crop(seen_from({shift, shift}), whole, 272, Framing::close_up).box();
      ADS_NEAR((seen & whole).area(), whole.area(), 1e-6);
    }
  }
};

ADS_SUITE(AnchoredCropTest);

}  // namespace ads::test

#include "anchored_crop_test.moc"
