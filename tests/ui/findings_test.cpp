#include <QListWidget>
#include <QWindow>

#include <opencv2/imgproc.hpp>

#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "tests/ui/marked.h"

namespace ads::test {

// The layout, and what the window makes of findings, light and perspective.
class FindingsTest : public QObject {
  Q_OBJECT

  static bool show_two_spots(Rig& rig) {
    rig.drop(
        {rig.file(0), marked_file(rig, 0, "spots.png",
                                  {{{100, 104, 9, 9}, Qt::blue}, {{136, 86, 6, 6}, Qt::black}})});
    return rig.settles() && rig.session().has_result() && rig.result().findings.size() == 2;
  }

  static double scale_of(const Rig& rig, Panel panel) {
    return rig.panel(panel).widget_from_frame().mean_scale();
  }

  static bool centred_on(const Rig& rig, size_t finding) {
    const cv::Rect2d box = finding_box(rig.result(), finding, Side::target);
    return rig.workspace().view.finding() == finding &&
           std::ranges::all_of(FigureOptions().panels, [&](Panel panel) {
             const QPoint at = rig.on_screen(panel, (box.tl() + box.br()) / 2);
             return (at - rig.panel(panel).rect().center()).manhattanLength() < 6;
           });
  }

  static QList<QRect> places(const Rig& rig) {
    QList<QRect> all;
    for (const Panel panel : FigureOptions().panels) {
      const QPoint corner = rig.panel(panel).mapTo(&rig.window, QPoint());
      all << QRect(corner + rig.on_screen(panel, {60, 60}),
                   corner + rig.on_screen(panel, {180, 120}));
    }
    return all;
  }

 private slots:
  void panels_are_framed_on_the_object_and_w_shows_the_photographs() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    const PanelView& target = rig.panel(Panel::target);
    const auto filled = [&](const cv::Rect2d& box) {
      return scale_of(rig, Panel::target) *
             std::max(box.width / target.width(), box.height / target.height());
    };
    ADS_NEAR(filled(rig.result().alignment.target_mask.box()), 0.92, 0.07);
    rig.press("W");
    ADS_NEAR(filled({0, 0, 240, 180}), 1, 1e-9);
  }

  void in_the_largest_layout_an_upright_object_gets_one_row_and_a_wide_one_two() {
    Rig rig;
    rig.press("Z");
    const auto rows = [&] {
      std::set<int> tops;
      for (const Panel panel : FigureOptions().panels)
        tops.insert(rig.panel(panel).mapTo(&rig.window, QPoint()).y());
      return tops.size();
    };
    QVERIFY(rig.show_pair(0));
    QCOMPARE(rows(), 2U);
    QVERIFY(rig.show_pair(90));
    QCOMPARE(rows(), 1U);
  }

  void picking_a_tool_moves_nothing() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    const QList<QRect> before = places(rig);
    for (const char* key : {"C", "B", "E", "L", "Esc"}) {
      rig.press(key);
      QVERIFY(rig.settles());
      QCOMPARE(places(rig), before);
    }
  }

  void keys_step_through_the_findings_and_back_to_the_object() {
    Rig rig;
    QVERIFY(show_two_spots(rig));
    ADS_CONTAINS(rig.label("sentence").toLower(), rig.result().findings[0].predicate);
    const double fitted = scale_of(rig, Panel::source);
    for (const size_t finding : {0, 1}) {
      rig.press(".");
      QVERIFY(centred_on(rig, finding) && scale_of(rig, Panel::source) > 2 * fitted);
    }
    rig.press(".");
    QCOMPARE(scale_of(rig, Panel::source), fitted);
    QTest::keyClick(rig.window.windowHandle(), Qt::Key_Comma);
    QVERIFY(centred_on(rig, 1));
    rig.press("Esc");
    QCOMPARE(scale_of(rig, Panel::source), fitted);
  }

  void a_click_on_a_finding_or_its_words_zooms_and_space_blinks() {
    Rig rig;
    QVERIFY(show_two_spots(rig));
    const cv::Rect second = rig.result().findings[1].box;
    QTest::mouseClick(&rig.panel(Panel::subtract), Qt::LeftButton, {},
                      rig.on_screen(Panel::subtract, Point(second.tl() + second.br()) / 2));
    QVERIFY(centred_on(rig, 1));
    auto& list = Rig::named<QListWidget>(rig.tab(), "Findings of appearance");
    QCOMPARE(list.currentRow(), 1);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(0)).center());
    QVERIFY(centred_on(rig, 0));

    rig.press("G");
    const auto middle = [&](Panel panel) {
      const QImage seen = rig.panel(panel).grab().toImage();
      return seen.pixelColor(seen.rect().center());
    };
    QVERIFY(middle(Panel::deform) != middle(Panel::target));
    QTest::keyPress(rig.window.windowHandle(), Qt::Key_Space);
    QCOMPARE(middle(Panel::deform), middle(Panel::target));
    QTest::keyRelease(rig.window.windowHandle(), Qt::Key_Space);
    QVERIFY(middle(Panel::deform) != middle(Panel::target));
  }

  void pointing_at_a_finding_outlines_it_in_every_panel() {
    Rig rig;
    QVERIFY(show_two_spots(rig));
    rig.press("J");
    std::map<Panel, QImage> plain;
    for (const Panel panel : FigureOptions().panels)
      plain[panel] = rig.panel(panel).grab().toImage();
    auto& list = Rig::named<QListWidget>(rig.tab(), "Findings of appearance");
    Rig::move(*list.viewport(), list.visualItemRect(list.item(1)).center());
    const cv::Rect box = rig.result().findings[1].box;
    for (const auto& [panel, before] : plain) {
      const QImage marked = rig.panel(panel).grab().toImage();
      cv::Mat changed;
      cv::extractChannel(view_of(marked) != view_of(before), changed, 1);
      const cv::Rect mark = cv::boundingRect(changed);
      QVERIFY(mark.contains(from_qt(rig.on_screen(panel, Point(box.tl() + box.br()) / 2))));
      QVERIFY(mark.width < marked.width() / 4);
    }
  }

  void matching_the_light_darkens_subtract_under_another_exposure() {
    Rig rig;
    const QImage original = Rig::picture(0);
    rig.drop(
        {rig.file(0), rig.write("dim.png", png_of(to_qimage(cv::Mat3b(view_of(original) * 0.6))))});
    QVERIFY(rig.settles());
    const auto heat = [&] {
      const QImage seen = rig.panel(Panel::subtract).grab().toImage();
      return seen.pixelColor(rig.on_screen(Panel::subtract, {120, 100}) * seen.devicePixelRatio())
          .value();
    };
    QVERIFY(heat() > 60 && rig.label("Sense of appearance a").section('%', 0, 0).toInt() > 90);
    QVERIFY(Rig::click(rig.window, "Match light"));
    QVERIFY(heat() < 25);
    rig.press("I");
    QVERIFY(heat() > 60 && !Rig::button(rig.window, "Match light")->isChecked());
  }

  void perspective_is_suggested_and_removed_by_a_click() {
    Rig rig;
    const std::vector<Point> knots = lattice({20, 20, 200, 140}, {7, 7});
    std::vector<Point> moved = knots;
    for (Point& p : moved) p = Point(120, 90) + (p - Point(120, 90)) / (1 + (p.x - 120) / 300);
    const Warp tilt{{}, {SplineBasis(knots), moved}};
    rig.tamper = [tilt](Estimate& estimate, auto&) { estimate.source_from_target = tilt; };
    const cv::Mat3b flat = read_image(rig.file(0)).rgb;
    const QString tilted = rig.folder.filePath("tilted.png");
    write_png(tilted,
              to_qimage(resample(flat, source_points(tilt, {}, flat.size()), cv::Matx22d::eye())));
    rig.drop({rig.file(0), tilted});
    QVERIFY(rig.settles());
    const double bent = rig.readout(Measure::d).toDouble();
    QVERIFY(Rig::click(rig.window, "Remove the perspective") && rig.settles());
    QVERIFY(rig.readout(Measure::d).toDouble() < bent / 5);
    ADS_CONTAINS(rig.label("origin"), "perspective pose");
    QVERIFY(!Rig::button(rig.window, "Remove the perspective"));
    QCOMPARE(rig.engine_calls.load(), 1);
  }

  void a_readout_has_its_interval() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    const Reading reading = reading_of(rig.result().measures.object, Measure::turn);
    QVERIFY(reading.interval.startsWith("±"));
    QCOMPARE(rig.label("Uncertainty of turn"), reading.interval);
  }

  void the_whole_picture_and_no_mirror_reach_the_engine_and_are_saved() {
    Rig rig;
    std::atomic<bool> told = false;
    rig.tamper = [&](Estimate&, const Guidance& guidance) {
      told = guidance.no_mirror && guidance.source_mask && guidance.target_mask;
    };
    QVERIFY(rig.show_pair(10));
    rig.choose("Whole picture as the object");
    rig.choose("No mirrored pose");
    QVERIFY(rig.settles() && told);
    ADS_CONTAINS(rig.label("origin"), "whole picture · no mirror");
    rig.session().save(rig.folder.filePath("whole.ads"), Convention::object, {});
    QCOMPARE(read_document(rig.folder.filePath("whole.ads")).pair.method.assumptions,
             (Assumptions{true, true}));
  }

  void in_a_list_a_readout_says_where_it_lies() {
    Rig rig;
    QString list = "source,target\n";
    for (const int degrees : {40, 10, 20, 30, 50})
      list += rig.file(0) + ',' + rig.file(degrees) + '\n';
    rig.drop({rig.write("list.csv", list.toUtf8())});
    QVERIFY(rig.settles());
    rig.press("Ctrl+R");
    const QLabel& turn = Rig::named<QLabel>(rig.tab(), "turn");
    QTRY_VERIFY_WITH_TIMEOUT(
        turn.accessibleDescription().contains("3 differ less in this and 1 more"), 60'000);
  }
};

ADS_SUITE(FindingsTest);

}  // namespace ads::test

#include "findings_test.moc"
