#include <QPainterPath>

#include <opencv2/imgproc.hpp>

#include "core/figure/deformation.h"
#include "core/figure/morph.h"
#include "core/figure/panel_painter.h"
#include "core/image/image_file.h"
#include "tests/figure/known_pair.h"
#include "tests/support/suite.h"

namespace ads::test {

class PanelTest : public QObject {
  Q_OBJECT

  Comparison comparison_ = known_comparison();
  Scene scene_ = scene_of(comparison_);

  static cv::Mat3b painted(const PanelContent& content, const Zoom& zoom = {}) {
    QImage image(320, 240, QImage::Format_RGB888);
    QPainter painter(&image);
    paint_panel(painter, content, {image.rect(), zoom}, theme_on(Qt::white));
    return view_of(image).clone();
  }

 private slots:
  void the_grid_is_the_sources_carried_through_each_warp() {
    const std::vector<Polyline> regular = panel_content(scene_, Panel::source, {}).grid;
    QCOMPARE(regular.size(), 11U + 9U);
    for (const auto& [panel, stage] :
         {std::pair(Panel::align, Stage::aligned), std::pair(Panel::deform, Stage::deformed)}) {
      const std::vector<Polyline> grid = panel_content(scene_, panel, {}).grid;
      QCOMPARE(grid.size(), regular.size());
      for (size_t i = 0; i < grid.size(); ++i) {
        const Point middle = comparison_.warp_at(stage)(grid[i][grid[i].size() / 2]);
        const Point off = middle - regular[i].front();
        ADS_NEAR(std::min(std::abs(off.x), std::abs(off.y)), 0, 1e-3);
      }
    }
  }

  void deform_shows_the_pixels_that_were_measured() {
    const cv::Mat3b shown =
        painted(panel_content(scene_, Panel::deform, {.grid = false, .outline = false}));
    const Pictures& pictures = comparison_.pictures;
    QVERIFY(cv::norm(shown, pictures.source[Stage::deformed].rgb, cv::NORM_INF,
                     pictures.warped_mask) <= 2);
  }

  void zooming_in_shows_the_photographs_own_pixels() {
    const cv::Mat3b photograph = textured_picture({3200, 2400}, 1);
    const cv::Mat3b shown = painted(plain_content(Photo(photograph)), {.factor = 80});
    cv::Mat3b expected;
    cv::resize(photograph(cv::Rect(1580, 1185, 40, 30)), expected, {}, 8, 8, cv::INTER_NEAREST);
    QCOMPARE(cv::norm(shown, expected, cv::NORM_INF), 0);
  }

  void keypoint_lines_shrink_at_each_step() {
    Scene scene = scene_;
    for (const Point p : lattice({110, 90, 100, 70}, {3, 3})) {
      scene.keypoints.push_back({p, known_warp()(p)});
    }
    const auto total = [&](Panel panel) {
      double sum = 0;
      for (const KeypointMark& mark : panel_content(scene, panel, {.keypoints = true}).keypoints) {
        sum += cv::norm(mark.at - mark.partner);
      }
      return sum;
    };
    QVERIFY(total(Panel::source) > 3 * total(Panel::align));
    QVERIFY(total(Panel::align) > 5);
    ADS_NEAR(total(Panel::deform), 0, 0.01);
  }

  void the_morph_passes_through_each_stage_without_a_jump() const {
    Inputs inputs = comparison_.inputs;
    inputs.target.image.rgb = resized(inputs.target.image.rgb, {300, 500});
    for (const double handedness : {1, -1}) {
      Alignment alignment = comparison_.alignment;
      alignment.source_from_target.affine =
          about({160, 120}, rotation(150) * scaling(0.8 * handedness, 0.6));
      const Comparison turned = explain(inputs, alignment);
      const Point p(140, 200);
      const auto miss = [&](double progress, Stage stage) {
        return cv::norm(morph_at(turned, progress).source_from_frame(p) - turned.warp_at(stage)(p));
      };
      ADS_NEAR(miss(1 - 1e-7, Stage::aligned), 0, 1e-3);
      ADS_NEAR(miss(1, Stage::aligned), 0, 1e-6);
      ADS_NEAR(miss(2, Stage::deformed), 0, 1e-6);
      const Morph start = morph_at(turned, 0);
      ADS_NEAR(cv::norm(start.source_from_frame(start.frame.br()) - Point(319.5, 239.5)), 0, 1e-6);
    }
  }

  void the_morph_ends_on_a_spline_of_any_aspect() const {
    Alignment alignment = comparison_.alignment;
    Spline& spline = alignment.source_from_target.spline;
    spline = {SplineBasis(spline.knots(), 1.8), spline.moved()};
    const Comparison stretched = explain(comparison_.inputs, alignment);
    const Point p(120, 90);
    ADS_NEAR(
        cv::norm(morph_at(stretched, 2).source_from_frame(p) - stretched.source_from_target(p)), 0,
        1e-6);
  }

  void only_panels_that_a_new_warp_changes_look_different() {
    Alignment alignment = comparison_.alignment;
    alignment.source_from_target.affine.offset.x += 3;
    Scene moved = scene_;
    moved.comparison = std::make_shared<Comparison>(explain(comparison_.inputs, alignment));
    for (const Panel panel : kPanels) {
      const PanelContent before = panel_content(scene_, panel, {.mask = true});
      const PanelContent after = panel_content(moved, panel, {.mask = true});
      QCOMPARE(look_alike(before, after), panel == Panel::source || panel == Panel::target);
    }
    QVERIFY(!look_alike(panel_content(scene_, Panel::source, {.mask = true}),
                        panel_content(scene_, Panel::source, {})));
  }

  void a_locked_range_is_used_by_both_error_maps() {
    const Overlays locked{.heatmap_range = 0.5};
    QCOMPARE(panel_content(scene_, Panel::before, locked).scale->top, 0.5);
    QCOMPARE(panel_content(scene_, Panel::subtract, locked).scale->top, 0.5);
    QCOMPARE(panel_content(scene_, Panel::subtract, {}).scale->top, heatmap_range(comparison_));
    QVERIFY(cv::norm(heatmap(comparison_, 0.5), heatmap(comparison_, 0.05)) > 0);
  }

  void displacement_is_brightest_where_the_spline_pulls() {
    const DeformationMap map = deformation_map(comparison_, {.displacement = true});
    QVERIFY(map.scale.top >= 2 && map.scale.top <= 10);
    QVERIFY(map.picture(120, 160)[1] > map.picture(120, 205)[1] + 20);
  }

  // The warp samples 7 px to the right of its middle, so what lies there has moved left, and has
  // stretched what is to its right.
  void arrows_and_growth_point_the_way_that_the_source_moves() {
    const auto arrows = deformation_arrows(comparison_);
    const auto [from, to] = std::ranges::min(
        arrows, {}, [](const auto& arrow) { return cv::norm(arrow.second - Point(160, 120)); });
    QVERIFY(to.x < from.x - 1 && to.y > from.y);
    const cv::Mat3b growth = deformation_map(comparison_, {.growth = true}).picture;
    QVERIFY(growth(125, 200)[0] > growth(125, 200)[2] + 20);
    QVERIFY(growth(135, 130)[2] > growth(135, 130)[0] + 20);
  }

  void an_edit_holds_for_its_finding_through_a_small_shift_and_for_no_other() {
    const Finding spot{
        FindingKind::changed, {100, 100, 20, 20}, 0.01, 2, "A dark mark, at the top"};
    const FindingEdits edits{{.box = spot.box, .dismissed = true}};
    const auto dismissed = [&](const std::function<void(Finding&)>& change) {
      Finding other = spot;
      change(other);
      return edit_of(edits, other).dismissed;
    };
    QVERIFY(dismissed([](Finding& it) { it.box.x += 3; }));
    QVERIFY(!dismissed([](Finding& it) { it.box.x += 12; }));
    QVERIFY(!dismissed([](Finding& it) { it.kind = FindingKind::missing; }));
  }

  void lines_are_clipped_to_the_cell() {
    QPainterPath path;
    add_clipped(path, {{-5, 5}, {5, 5}, {5, 20}, {8, 20}, {8, 5}}, {}, {0, 0, 10, 10});
    QCOMPARE(path.boundingRect(), QRectF(0, 5, 8, 5));
    QCOMPARE(path.toSubpathPolygons().size(), 2);
  }
};

ADS_SUITE(PanelTest);

}  // namespace ads::test

#include "panel_test.moc"
