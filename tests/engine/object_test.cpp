#include <opencv2/imgproc.hpp>

#include "core/evaluate/trial.h"
#include "core/image/image_file.h"
#include "core/pipeline/make_engine.h"
#include "core/pipeline/pipeline.h"
#include "core/run/pair_result.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/runners.h"
#include "tests/support/suite.h"

namespace ads::test {

// What is measured is the object that was meant.
class ObjectTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Engine> engine_;

  Comparison compared(const QString& source, const QString& target) {
    return compare(*engine_, read_inputs(data_path(source), data_path(target)));
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model() && has_data(), "the model and the public data");
    engine_ = make_engine("dino", ModelStore(), {});
  }

  void one_wing_of_four_is_laid_on_one_wing() {
    for (const QString set : {"four-wings", "colour-card"}) {
      const PairList list = open_pair_list(data_path("specimens/" + set + ".tps"));
      for (const size_t row : {1, 4, 8}) {
        const PairRow& pair = list.rows[row];
        const auto result =
            run_trial(plain_runner(*engine_), {Pipeline().load(pair_of(list, row)), pair, {}},
                      {.hull = true});
        QVERIFY(result_of(*result, list, row).keypoints->pck(Stage::aligned, 0.1) > 0.8);
      }
    }
  }

  void a_board_and_a_cell_are_taken_whole_and_a_nut_is_not() {
    for (const Comparison& result :
         {compared("circuit-boards/00041000_temp.jpg", "circuit-boards/00041000_test.jpg"),
          compared("parts/solar-cell/train/train_cell0508.jpg",
                   "parts/solar-cell/train/train_cell0917.jpg")}) {
      QCOMPARE(result.alignment.mask_origin, MaskOrigin::whole_image);
      QCOMPARE(result.alignment.target_mask_origin, MaskOrigin::whole_image);
      QVERIFY(result.reliable() && result.doubts.contains(Doubt::no_object_found));
    }
    QCOMPARE(compared("parts/hazelnut/train/train_o001.jpg", "parts/hazelnut/train/train_o004.jpg")
                 .alignment.mask_origin,
             MaskOrigin::automatic);
  }

  void a_plain_symmetric_shape_is_an_object_and_is_taken_as_it_lies() {
    const auto drawn = [](const cv::Size2d& size, bool round) {
      cv::Mat3b picture(480, 640, cv::Vec3b(225, 222, 214));
      const cv::Point centre(320, 240);
      const cv::Scalar grey(70, 70, 76);
      if (round) {
        cv::circle(picture, centre, cvRound(size.width / 2), grey, cv::FILLED, cv::LINE_AA);
      } else {
        picture(cv::Rect(centre - cv::Point(size / 2.0), size)).setTo(grey);
      }
      return picture;
    };
    for (const auto& [size, round] :
         {std::pair(cv::Size2d(260, 120), false), {{200, 200}, false}, {{200, 200}, true}}) {
      const Comparison result =
          compare(*engine_, inputs_of(drawn(size, round), drawn(size * 1.2, round)));
      QCOMPARE(result.alignment.mask_origin, MaskOrigin::automatic);
      QVERIFY(!result.measures.object.pose.mirrored);
      ADS_NEAR(result.measures.object.turn, 0, 2);
      ADS_NEAR(result.measures.object.pose.s, 1.44, 0.03);
    }
  }

  void a_solar_cell_is_not_turned_onto_another() {
    const QString path = "parts/solar-cell/good/good_cell%1.jpg";
    ADS_NEAR(compared(path.arg(1006), path.arg(1076)).measures.object.turn, 0, 3);
  }

  void a_black_disc_on_white_has_its_own_outline() {
    const Comparison result =
        compared("parts/bottle/train/train_000.jpg", "parts/bottle/train/train_011.jpg");
    cv::Mat1b grey;
    cv::cvtColor(result.inputs.source.image.rgb, grey, cv::COLOR_RGB2GRAY);
    std::vector<cv::Point> dark;
    cv::findNonZero(grey < 128, dark);
    std::vector<cv::Point> hull;
    cv::convexHull(dark, hull);
    cv::Mat1b disc(grey.size(), 0);
    cv::fillConvexPoly(disc, hull, 255);
    QVERIFY(overlap(result.alignment.source_mask.at_image_size(), disc) > 0.98);
  }

  void a_wine_bottle_fills_another_to_its_top() {
    const QString folder = "pf-willow/PF-dataset/winebottle(woC)/246_";
    const Comparison result = compared(folder + "0002.png", folder + "0099.png");
    const cv::Rect2d goal = result.alignment.target_mask.box();
    const cv::Rect2d reached =
        Mask(result.pictures.warped_mask, result.inputs.target.image.size()).box();
    ADS_NEAR(reached.y, goal.y, 0.02 * goal.height);
    ADS_NEAR(reached.br().y, goal.br().y, 0.02 * goal.height);
  }

  void a_left_hand_is_mirrored_onto_another_right_hand() {
    for (const auto& [source, target] :
         {std::pair("0017", "0010"), {"0010", "0013"}, {"0010", "0015"}}) {
      const QString path = data_path("specimens/hands/%1.jpg");
      cv::Mat3b mirrored;
      cv::flip(read_image(path.arg(target)).rgb, mirrored, 1);
      const Comparison result =
          compare(*engine_, inputs_of(read_image(path.arg(source)).rgb, mirrored));
      QVERIFY(result.measures.object.pose.mirrored);
    }
  }

  void no_mirror_forbids_the_pose_that_fits_best() {
    const cv::Mat3b source = teapot_picture({.centre = {150, 120}}).rgb;
    cv::Mat3b target;
    cv::flip(source, target, 1);
    for (const bool no_mirror : {false, true}) {
      const Alignment found = align(*engine_, inputs_of(source, target), {}, {}, Quality::fast,
                                    {.no_mirror = no_mirror});
      QCOMPARE(found.source_from_target.affine.determinant() > 0, no_mirror);
    }
  }
};

ADS_SUITE(ObjectTest);

}  // namespace ads::test

#include "object_test.moc"
