#include <QSlider>
#include <QWindow>

#include <opencv2/imgproc.hpp>

#include "core/image/image_file.h"
#include "tests/ui/rig.h"

namespace ads::test {

class ViewTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Rig> rig_;

  Point under(Panel panel, QPointF position) const {
    return rig_->panel(panel).widget_from_frame().inverse()(from_qt(position));
  }
  Point middle_of(Panel panel) const {
    return under(panel, QRectF(rig_->panel(panel).rect()).center());
  }
  double scale_of(Panel panel) const { return rig_->panel(panel).widget_from_frame().mean_scale(); }
  QImage seen(Panel panel) const { return rig_->panel(panel).grab().toImage(); }

  std::vector<Panel> visible_panels() const {
    std::vector<Panel> shown;
    std::ranges::copy_if(kPanels, std::back_inserter(shown),
                         [this](Panel panel) { return rig_->panel(panel).isVisible(); });
    return shown;
  }

 private slots:
  // The engine is 8° out, so that the warped source and the target can be told apart.
  void init() {
    rig_ = std::make_unique<Rig>();
    rig_->tamper = [](Estimate& estimate, auto&) {
      Affine& pose = estimate.source_from_target->affine;
      pose = pose * Rig::target_from_source(8);
    };
    QVERIFY(rig_->show_pair(38));
  }

  void cleanup() { rig_.reset(); }

  void zoom_and_pan_are_linked() {
    const double fitted = scale_of(Panel::deform);
    const QPointF at = rig_->on_screen(Panel::deform, {140, 100});
    const Point before = under(Panel::deform, at);
    Rig::wheel(rig_->panel(Panel::deform), at, 6);
    ADS_NEAR(cv::norm(under(Panel::deform, at) - before), 0, 1e-6);
    Rig::drag(rig_->panel(Panel::deform), at, at + QPointF(20, -12));
    ADS_NEAR(cv::norm(under(Panel::deform, at + QPointF(20, -12)) - before), 0, 1e-6);

    const Warp& warp = rig_->result().source_from_target;
    for (const Panel panel : {Panel::align, Panel::subtract, Panel::target}) {
      ADS_NEAR(scale_of(panel), 4 * fitted, 1e-9);
      ADS_NEAR(cv::norm(middle_of(panel) - middle_of(Panel::deform)), 0, 1e-6);
    }
    ADS_NEAR(cv::norm(middle_of(Panel::source) - warp(middle_of(Panel::deform))), 0, 1e-3);
    Rig::drag(rig_->panel(Panel::source), at, at + QPointF(15, 0));
    ADS_NEAR(cv::norm(middle_of(Panel::source) - warp(middle_of(Panel::deform))), 0, 1e-3);

    rig_->press("F");
    ADS_NEAR(scale_of(Panel::deform), fitted, 1e-9);
    Rig::wheel(rig_->panel(Panel::deform), at, -9);
    const PanelView& deform = rig_->panel(Panel::deform);
    ADS_NEAR(scale_of(Panel::deform), std::min(deform.width() / 240.0, deform.height() / 180.0),
             1e-9);
  }

  void keys_zoom_and_pan() {
    rig_->press("Ctrl+1");
    ADS_NEAR(scale_of(Panel::align) * rig_->window.devicePixelRatio(), 1, 1e-9);
    for (const char* key : {"=", "=", "=", "=", "=", "-"}) rig_->press(key);
    ADS_NEAR(scale_of(Panel::align) * rig_->window.devicePixelRatio(), std::pow(1.5, 4), 1e-9);
    const Point before = middle_of(Panel::align);
    rig_->press("Alt+Right");
    QVERIFY(middle_of(Panel::align).x > before.x + 2);
  }

  void a_column_is_enlarged_by_key_or_double_click() {
    const std::vector<Panel> usual = visible_panels();
    const double small = scale_of(Panel::deform);
    rig_->press("3");
    QCOMPARE(visible_panels(), std::vector{Panel::deform});
    QTRY_VERIFY(scale_of(Panel::deform) > 1.8 * small);
    rig_->press("Esc");
    QCOMPARE(visible_panels(), usual);
    QTRY_COMPARE(scale_of(Panel::deform), small);
    QTest::mouseDClick(&rig_->panel(Panel::subtract), Qt::LeftButton);
    rig_->press("U");
    QCOMPARE(visible_panels(), (std::vector{Panel::before, Panel::subtract}));
  }

  void hovering_marks_the_point_everywhere_and_reads_both_colours() {
    std::map<Panel, QImage> plain;
    for (const Panel panel : visible_panels()) plain[panel] = seen(panel);
    const Point in_target(130, 100);
    const Point in_source = rig_->result().source_from_target(in_target);
    Rig::move(rig_->panel(Panel::subtract),
              to_qt(rig_->panel(Panel::subtract).widget_from_frame()(in_target)));
    for (const Panel panel : visible_panels()) {
      cv::Mat changed;
      const QImage marked = seen(panel);
      cv::extractChannel(view_of(marked) != view_of(plain[panel]), changed, 1);
      const cv::Rect mark = cv::boundingRect(changed);
      const QPoint expected =
          rig_->on_screen(panel, panel == Panel::source ? in_source : in_target);
      ADS_NEAR(cv::norm(Point(mark.tl() + mark.br()) / 2 / marked.devicePixelRatio() -
                        from_qt(expected)),
               0, 2);
    }
    const QColor colour = Rig::picture(38).pixelColor(130, 100);
    const QString text = rig_->label("probe");
    QVERIFY2(text.contains(QString::asprintf("target (130, 100)  %.2f %.2f %.2f", colour.redF(),
                                             colour.greenF(), colour.blueF())),
             qPrintable(text));
    QVERIFY(text.contains(
        QString("source (%1, %2)").arg(cvRound(in_source.x)).arg(cvRound(in_source.y))));
    QVERIFY(text.contains("error 0."));
  }

  void space_and_the_split_show_the_target_in_place() {
    rig_->press("J");
    const QImage warped = seen(Panel::deform);
    const QImage target = seen(Panel::target);
    const auto part = [](const QImage& image, double from, double to) {
      return image.copy(from * image.width(), image.height() / 3, (to - from) * image.width(),
                        image.height() / 3);
    };
    QVERIFY(part(warped, 0, 1) != part(target, 0, 1));
    QTest::keyPress(rig_->window.windowHandle(), Qt::Key_Space);
    QCOMPARE(part(seen(Panel::deform), 0, 1), part(target, 0, 1));
    QTest::keyRelease(rig_->window.windowHandle(), Qt::Key_Space);
    QCOMPARE(seen(Panel::deform), warped);

    rig_->press("S");
    PanelView& deform = rig_->panel(Panel::deform);
    QCOMPARE(part(seen(Panel::deform), 0.35, 0.45), part(warped, 0.35, 0.45));
    Rig::drag(deform, QPointF(deform.width() / 2.0, 2), QPointF(deform.width() * 0.3, 2));
    QCOMPARE(part(seen(Panel::deform), 0, 0.25), part(warped, 0, 0.25));
    QCOMPARE(part(seen(Panel::deform), 0.35, 1), part(target, 0.35, 1));
  }

  void the_slider_moves_the_source_through_the_steps() {
    auto& slider = Rig::named<QSlider>(rig_->tab(), "Move the source through the steps");
    const auto turn = [&] {
      const cv::Matx22d m = rig_->panel(Panel::source).content().source_from_frame.affine.linear;
      return std::atan2(m(0, 1), m(0, 0)) * 180 / CV_PI;
    };
    Rig::drag(slider, QPointF(8, 8), QPointF(slider.width() / 4.0, 8));
    ADS_NEAR(turn(), 15, 1);
    Rig::drag(slider, QPointF(8, 8), QPointF(slider.width() / 2.0, 8));
    QCOMPARE(seen(Panel::source), seen(Panel::align));
    QTest::keyClick(&slider, Qt::Key_End);
    QCOMPARE(rig_->workspace().view.options().morph, 2);
    rig_->press("Esc");
    ADS_NEAR(turn(), 0, 1e-9);
  }

  void overlays_answer_their_keys() {
    const auto content = [&](Panel panel) { return rig_->panel(panel).content(); };
    const size_t lines = content(Panel::align).grid.size();
    rig_->choose("24 cells");
    QVERIFY(content(Panel::align).grid.size() > 2 * lines - 2);
    QVERIFY(!content(Panel::deform).target_outline.empty() && content(Panel::source).lit.empty());
    QVERIFY(!content(Panel::deform).scale);
    for (const char* key : {"G", "O", "M", "D"}) rig_->press(key);
    QVERIFY(content(Panel::align).grid.empty() && content(Panel::deform).target_outline.empty());
    QVERIFY(!content(Panel::source).lit.empty() && content(Panel::deform).scale);
  }

  void a_new_result_is_drawn_aside_while_the_old_picture_stays() {
    rig_->press("L");
    QVERIFY(rig_->settles());
    PanelView& align = rig_->panel(Panel::align);
    const PanelContent before = align.content();
    PanelContent meanwhile;
    connect(
        &rig_->session(), &Session::finished, this, [&] { meanwhile = align.content(); },
        Qt::SingleShotConnection);
    rig_->session().correct(
        {.sizes = sizes_of(rig_->session().images()), .landmarks = {{{100, 100}, {130, 80}}}},
        "Landmark");
    QVERIFY(rig_->settles());
    QVERIFY(look_alike(meanwhile, before));
    QVERIFY(!look_alike(align.content(), before));

    for (const Panel panel : visible_panels()) {
      const QImage drawn_aside = seen(panel);
      rig_->panel(panel).discard_pictures();
      QCOMPARE(drawn_aside, seen(panel));
    }
  }

  void a_locked_range_holds_for_the_next_pair() {
    const auto top = [&] { return rig_->panel(Panel::subtract).content().scale->top; };
    const double first = top();
    rig_->press("H");
    rig_->tamper = {};
    QVERIFY(rig_->show_pair(3));
    QCOMPARE(top(), first);
    rig_->press("H");
    QVERIFY(top() < first);
    rig_->choose("0 to 0.5");
    QCOMPARE(top(), 0.5);
  }

  void a_changed_file_reloads_without_losing_the_zoom() {
    Rig::wheel(rig_->panel(Panel::deform), rig_->on_screen(Panel::deform, {140, 100}), 5);
    const Point middle = middle_of(Panel::deform);
    const double scale = scale_of(Panel::deform);
    const QString path = rig_->file(50, "38.png");  // Replaced, as by a rename.
    QTRY_COMPARE_WITH_TIMEOUT(rig_->readout(Measure::turn), "+42.0°", 20'000);

    rig_->write("38.png", "half written");
    QTRY_VERIFY_WITH_TIMEOUT(rig_->banner().contains("38.png"), 20'000);
    QCOMPARE(rig_->readout(Measure::turn), "+42.0°");
    QVERIFY(Rig::picture(60).save(path));  // Rewritten in place.
    QTRY_COMPARE_WITH_TIMEOUT(rig_->readout(Measure::turn), "+52.0°", 20'000);
    QVERIFY(rig_->settles());
    QCOMPARE(rig_->banner(), "");
    QCOMPARE(middle_of(Panel::deform), middle);
    QCOMPARE(scale_of(Panel::deform), scale);
  }

  void a_file_dropped_again_is_read_again() {
    rig_->drop({rig_->file(70, "38.png")});
    QVERIFY(rig_->settles());
    QCOMPARE(rig_->readout(Measure::turn), "+62.0°");
  }

  void f5_reads_the_files_again() {
    QVERIFY(QFile::remove(rig_->file(38)));
    rig_->press("F5");
    QTRY_VERIFY(rig_->banner().contains("no such file"));
    QVERIFY(rig_->session().has_result());
  }
};

ADS_SUITE(ViewTest);

}  // namespace ads::test

#include "view_test.moc"
