#include "core/segment/object_finder.h"

#include <opencv2/imgproc.hpp>

#include "tests/support/suite.h"

namespace ads::test {

// Whatever is not dark is an object, and its colour is its kind.
class ColourNetwork : public PatchNetwork {
 public:
  explicit ColourNetwork(int& looks) : looks_(looks) {}

  Patches encode(const cv::Mat3b& rgb, Framing, std::stop_token) override {
    ++looks_;
    const cv::Size grid = rgb.size() / kPatchSide;
    cv::Mat3f colours;
    cv::resize(cv::Mat3f(rgb), colours, grid, 0, 0, cv::INTER_AREA);
    cv::Mat1f tokens;
    cv::hconcat(colours.reshape(1, grid.area()), cv::Mat1f(grid.area(), 1, 20.0F), tokens);
    cv::Mat1f light;
    cv::transform(cv::Mat3f(rgb), light, cv::Matx13f(1, 1, 1));
    cv::resize(light, light, grid * kMaskCellsPerPatch, 0, 0, cv::INTER_AREA);
    return {grid, cv::Mat1f::ones(1, 4), tokens, cv::Mat1f((light - 127) / 16)};
  }
  std::string device() const override { return {}; }
  std::string precision() const override { return {}; }

 private:
  int& looks_;
};

class ObjectFinderTest : public QObject {
  Q_OBJECT

  const cv::Scalar red_{255, 0, 0};
  const cv::Scalar green_{0, 255, 0};
  const cv::Scalar blue_{0, 0, 255};
  const cv::Rect middle_{120, 70, 140, 140};
  const cv::Rect corner_{10, 200, 80, 80};
  int looks_ = 0;
  FeatureExtractor extractor_{std::make_unique<ColourNetwork>(looks_)};

  static Image scene(const std::vector<std::pair<cv::Rect, cv::Scalar>>& things) {
    Image image{cv::Mat3b(300, 400, cv::Vec3b())};
    for (const auto& [box, colour] : things) image.rgb(box).setTo(colour);
    return image;
  }

  FoundObjects find(const BySide<GuidedImage>& images) {
    return find_objects(extractor_, images, {}, {});
  }

  static double fit(const ObjectView& view, const cv::Rect& truth) {
    return box_overlap(view.object.box(), truth);
  }

  static bool contested(const FoundObjects& found) {
    return !found.alternatives.source.empty() || !found.alternatives.target.empty();
  }

 private slots:
  void the_common_object_beats_a_more_prominent_one_in_either_image() {
    const Image one = scene({{middle_, red_}, {corner_, green_}});
    const Image another = scene({{middle_, blue_}, {corner_ + cv::Point(300, -180), green_}});
    const FoundObjects found = find({{{one}}, {{another}}});
    QVERIFY(fit(found.views.source, corner_) > 0.9);
    QVERIFY(fit(found.views.target, corner_ + cv::Point(300, -180)) > 0.9);
    QVERIFY(!contested(found));
  }

  void a_like_in_the_background_beats_a_marked_thing_of_another_kind() {
    const Image marked = scene({{middle_, green_}});
    const Image hidden = scene({{middle_, red_}, {corner_, green_ * 0.4}});
    QVERIFY(fit(find({{{marked}}, {{hidden}}}).views.target, corner_) > 0.7);
    QVERIFY(fit(find({{{hidden}}, {{marked}}}).views.source, corner_) > 0.7);
    const Image unlike = scene({{middle_, red_}, {corner_, blue_ * 0.4}});
    QVERIFY(fit(find({{{marked}}, {{unlike}}}).views.target, middle_) > 0.9);
  }

  void a_neighbour_that_touches_is_left_out_of_the_close_up() {
    const Image ridden = scene({{{120, 140, 140, 140}, green_}, {{150, 10, 70, 130}, red_}});
    const Image alone = scene({{middle_, green_}});
    QVERIFY(find({{{ridden}}, {{alone}}}).views.source.object.box().y > 105);
  }

  void twins_are_contested_until_a_box_chooses() {
    const cv::Rect left(30, 90, 120, 120);
    const cv::Rect right(250, 90, 120, 120);
    const Image twins = scene({{left, red_}, {right, red_}});
    const Image alone = scene({{middle_, red_}});
    QVERIFY(contested(find({{{alone}}, {{twins}}})));
    for (const cv::Rect& chosen : {left, right}) {
      const FoundObjects found = find({{{alone}}, {{twins}, {}, chosen + cv::Size(20, 30)}});
      QVERIFY(fit(found.views.target, chosen) > 0.9 && !contested(found));
    }
  }

  void a_given_mask_is_kept_and_finds_its_like() {
    const Image both = scene({{middle_, red_}, {corner_, green_}});
    const Mask given = Mask::of_box(corner_, both.size());
    const FoundObjects found = find({{{both}, given}, {{both}}});
    QCOMPARE(found.views.source.object.pixels().data, given.pixels().data);
    QVERIFY(fit(found.views.target, corner_) > 0.9);
  }

  void a_box_around_nothing_is_itself_the_object() {
    const Image alone = scene({{middle_, red_}});
    const ObjectView view = find({{{alone}, {}, corner_}, {{alone}}}).views.source;
    QVERIFY(view.silhouette.empty() && fit(view, corner_) > 0.9);
  }

  void the_same_pixels_are_looked_at_once() {
    const Image image = scene({{middle_ + cv::Point(3, 3), blue_}});
    const Image copy{image.rgb.clone()};
    looks_ = 0;
    find({{{image}}, {{copy}}});
    QCOMPARE(looks_, 2);  // The scene, and the close-up.
  }
};

ADS_SUITE(ObjectFinderTest);

}  // namespace ads::test

#include "object_finder_test.moc"
