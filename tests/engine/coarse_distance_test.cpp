#include "core/analysis/search/coarse_distance.h"

#include "core/pipeline/make_engine.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"
#include "tests/support/suite.h"
#include "tests/support/teapot_changes.h"

namespace ads::test {

// What a search guesses from descriptors, against what a comparison then measures.
class CoarseDistanceTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Engine> engine_;
  const ShapeSpace shapes_;
  const TeapotTraits usual_{.shape = -3, .blend = 0.1, .backdrop = 11};
  std::vector<DescriptorView> query_;

  cv::Mat3b picture(const TeapotTraits& traits) const {
    return render_traits(shapes_, 1, traits).rgb;
  }

  std::vector<DescriptorView> looks_at(const cv::Mat3b& rgb, Views views,
                                       const std::optional<Mask>& mask = {}) const {
    const std::vector<Descriptor> descriptors = engine_->describe({rgb}, mask, views, {});
    return {descriptors.begin(), descriptors.end()};
  }

  // The likeliest.
  CoarseScore guess_at(const cv::Mat3b& rgb, Difference by) const {
    return coarse_distance(query_, looks_at(rgb, Views::upright).at(0), by, Convention::object)
        .at(0);
  }

  static bool doubted(const std::vector<DescriptorView>& query, const DescriptorView& target) {
    return std::ranges::all_of(
        coarse_distance(query, target, Difference::shape, Convention::object),
        [](const CoarseScore& it) { return it.confidence < 0.5; });
  }

 private slots:
  void initTestCase() {
    ADS_NEED(has_model(), "the model");
    engine_ = make_engine("dino", ModelStore(), {});
    query_ = looks_at(picture(usual_), Views::all_round);
  }

  void a_guess_is_near_what_is_measured() {
    const cv::Mat3b other = picture({1, 1.2, -15, {0.3, -0.2}, 0.9, 12});
    const Measures measured = compare(*engine_, inputs_of(picture(usual_), other)).measures.object;
    for (const auto& [by, tolerance] : {std::pair(Difference::pose, 0.05),
                                        {Difference::appearance, 0.15},
                                        {Difference::shape, 0.4}}) {
      const CoarseScore guess = guess_at(other, by);
      ADS_NEAR(guess.distance / distance(measured, by).value(), 1, tolerance);
      QVERIFY(guess.confidence > 0.9);
    }
  }

  void shapes_are_put_in_order_whatever_their_pose_and_colour() {
    const std::vector<TeapotTraits> further_and_further{{-3, 1.25, -15, {0.3, -0.2}, 0.9, 12},
                                                        {-1, 0.8, 10, {-0.2, 0.1}, 0.5, 13},
                                                        {3, 1, 0, {}, 0.1, 11}};
    double last = 0;
    for (const TeapotTraits& traits : further_and_further) {
      const double d = guess_at(picture(traits), Difference::shape).distance;
      QVERIFY(d > last);
      last = d;
    }
  }

  void a_turned_or_mirrored_copy_keeps_its_colours_in_place() {
    cv::Mat3b copy = picture(usual_);
    for (int look = 1; look < 8; ++look) {
      cv::rotate(copy.clone(), copy, cv::ROTATE_90_CLOCKWISE);
      if (look == 4) cv::flip(copy.clone(), copy, 1);
      const CoarseScore guess = guess_at(copy, Difference::appearance);
      QVERIFY2(
          guess.confidence > 0.9 && guess.distance < 0.003,
          qPrintable(QString("%1: %2 at %3").arg(look).arg(guess.distance).arg(guess.confidence)));
    }
  }

  void another_kind_is_doubted() {
    QVERIFY(doubted(query_, looks_at(textured_picture({224, 168}, 1), Views::upright).at(0)));
  }

  void only_an_unsettled_pair_is_tried_in_several_poses() {
    const auto guess = [&](const cv::Mat3b& rgb) {
      return coarse_distance(query_, looks_at(rgb, Views::upright).at(0), Difference::shape,
                             Convention::object);
    };
    QCOMPARE(guess(picture({-2, 1.1, 5, {}, 0.2, 12})).size(), 1);
    const CoarseScores several = guess(textured_picture({224, 168}, 1));
    QVERIFY(several.size() > 1);
    QVERIFY(std::ranges::is_sorted(several, std::greater(), &CoarseScore::chance));
    double total = 0;
    for (const CoarseScore& forecast : several) total += forecast.chance;
    ADS_NEAR(total, 1, 1e-9);
  }

  void a_mask_says_which_object_is_studied() {
    const cv::Mat3b rgb = picture(usual_);
    const cv::Rect2d corner(9.5, 9.5, 40, 30);
    const DescriptorView descriptor =
        looks_at(rgb, Views::upright, Mask::of_box(corner, rgb.size())).at(0);
    QVERIFY(
        box_overlap(transformed_box(descriptor.image_from_picture, descriptor.view.object.box()),
                    corner) > 0.9);
  }

  void a_picture_of_nothing_can_be_studied() {
    for (const cv::Size size : {cv::Size(1, 1), {900, 2}, {64, 64}}) {
      const std::vector<DescriptorView> views =
          looks_at(cv::Mat3b(size, cv::Vec3b::all(90)), Views::all_round);
      QVERIFY(doubted(views, query_[0]));
      QVERIFY(doubted(query_, views[0]));
    }
  }
};

ADS_SUITE(CoarseDistanceTest);

}  // namespace ads::test

#include "coarse_distance_test.moc"
