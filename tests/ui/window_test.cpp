#include <QApplication>
#include <QClipboard>
#include <QSignalSpy>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextDocumentFragment>
#include <QWindow>

#include "core/base/cancel.h"
#include "core/models/model_store.h"
#include "tests/ui/rig.h"
#include "ui/view/input_slot.h"

namespace ads::test {

class WindowTest : public QObject {
  Q_OBJECT

  static InputSlot* visible_slot(const Rig& rig, Side side) {
    for (InputSlot* slot : rig.tab().findChildren<InputSlot*>()) {
      if (slot->isVisible() && slot->side() == side) return slot;
    }
    return nullptr;
  }

 private slots:
  void a_drop_of_two_images_gives_the_readouts() {
    Rig rig;
    QVERIFY(!rig.panel(Panel::source).isVisible());
    QVERIFY(rig.show_pair(20));
    QCOMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(rig.readout(Measure::s), "1.00×");
    QCOMPARE(rig.readout(Measure::d), "0.000");
    for (const Measure measure : {Measure::t, Measure::a}) {
      QCOMPARE(rig.readout(measure),
               formatted(measure, value_of(rig.result().measures.object, measure)));
    }
    QVERIFY(rig.label("sentence").contains("turned 20° clockwise"));
    QVERIFY(rig.label("origin").startsWith("scripted · automatic mask · object convention"));
    for (const Panel panel : FigureOptions().panels) {
      QVERIFY(rig.panel(panel).isVisible() && !rig.panel(panel).content().picture.empty());
      QCOMPARE(rig.panel(panel).size(), rig.panel(Panel::source).size());
    }
    QCOMPARE(rig.label("Sense of turn"), "clockwise");
    QVERIFY(Rig::click(rig.window, "Details"));
    for (const Measure measure : kMeasures) {
      QCOMPARE(rig.label(measure_name(measure) + " in detail"),
               reading_of(rig.result().measures.object, measure).text());
    }
    const QWidget& strip = Rig::named<QWidget>(rig.tab(), "Error left");
    QVERIFY(strip.isVisible() && strip.height() < rig.window.height() / 6);
    ADS_CONTAINS(strip.accessibleDescription(), "after Deform " + rig.readout(Measure::a));
  }

  void images_arrive_one_at_a_time_and_swap() {
    Rig rig;
    rig.drop({rig.file(30)}, visible_slot(rig, Side::target));
    rig.drop({rig.file(10)});
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+20.0°");
    rig.drop({rig.file(5)}, &rig.panel(Panel::source));
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+25.0°");
    rig.press("X");
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "−25.0°");
  }

  void images_are_pasted_or_chosen() {
    Rig rig;
    QApplication::clipboard()->setText("words");
    rig.press("Ctrl+V");
    QTRY_VERIFY(rig.banner().contains("no image"));
    auto* link = new QMimeData;
    link->setUrls({QUrl("https://example.invalid/teapot.png")});
    QApplication::clipboard()->setMimeData(link);
    rig.press("Ctrl+V");
    QTRY_VERIFY(rig.banner().contains("In the browser, save the image"));
    for (const int degrees : {0, 15}) {
      QApplication::clipboard()->setImage(Rig::picture(degrees));
      rig.press("Ctrl+V");
    }
    QTRY_COMPARE(rig.readout(Measure::turn), "+15.0°");
    QCOMPARE(rig.banner(), "");
    rig.on_file_dialog(rig.file(40));
    rig.press("Ctrl+O");
    QTRY_COMPARE(rig.readout(Measure::turn), "+40.0°");
    rig.on_file_dialog(rig.file(30));
    QTest::mouseClick(&Rig::named<QWidget>(rig.tab(), "Replace the source"), Qt::LeftButton);
    QTRY_COMPARE(rig.readout(Measure::turn), "+10.0°");
  }

  void one_click_opens_the_sample() {
    Rig rig;
    QVERIFY(Rig::click(rig.window, "Try the sample pair"));
    QVERIFY(rig.settles() && rig.session().has_result());
    QCOMPARE(rig.session().scene().target_name, "teapot-target.png");
  }

  void columns_appear_by_stage_and_a_second_drop_wins() {
    Rig rig;
    QVERIFY(rig.show_pair(5));
    rig.held_angle = 20;
    rig.drop({rig.file(20)});
    QTRY_VERIFY(rig.session().scene().rough_source_from_target);
    QVERIFY(!rig.panel(Panel::align).content().picture.empty());
    QVERIFY(rig.panel(Panel::deform).content().picture.empty());
    QCOMPARE(rig.readout(Measure::turn), "–");

    const QSignalSpy finished(&rig.session(), &Session::finished);
    rig.drop({rig.file(35)});
    QVERIFY(rig.settles());
    QCOMPARE(rig.readout(Measure::turn), "+35.0°");
    QCOMPARE(rig.engine_stops.load(), 1);
    QCOMPARE(finished.size(), 1);
  }

  void closing_during_a_run_stops_it_and_the_engine_keeps_to_one_thread() {
    struct Watched : ScriptedEngine {
      Watched(std::vector<QThread*>& seen, std::atomic<bool>& running)
          : ScriptedEngine([&](auto&, auto&, auto&, const Control& control) -> Estimate {
              seen.push_back(QThread::currentThread());
              running = true;
              while (!control.stop.stop_requested()) QThread::msleep(1);
              throw Cancelled();
            }),
            threads(seen) {
        threads.push_back(QThread::currentThread());
      }
      ~Watched() override { threads.push_back(QThread::currentThread()); }
      std::vector<QThread*>& threads;
    };
    std::vector<QThread*> threads;
    std::atomic<bool> running = false;
    {
      Rig rig([&](auto&&...) { return std::make_unique<Watched>(threads, running); });
      rig.drop({rig.file(0), rig.file(20)});
      QTRY_VERIFY(running);
      rig.press("Ctrl+Q");
      QVERIFY(!rig.window.isVisible());
    }
    QCOMPARE(threads, std::vector(3, threads.at(0)));
    QVERIFY(threads[0] != QThread::currentThread());
  }

  void an_unreadable_file_is_named_and_leaves_the_result() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    rig.drop({rig.write("<b>Käfer & co.png", "not a picture")});
    QTRY_VERIFY(rig.banner().contains("<b>Käfer & co.png”: it is not an image"));
    QVERIFY(rig.session().has_result());
    QCOMPARE(rig.readout(Measure::turn), "+20.0°");
    QVERIFY(Rig::click(rig.window, "Dismiss"));
    QCOMPARE(rig.banner(), "");
    rig.drop({rig.file(1), rig.file(2), rig.file(3)});
    QTRY_VERIFY(rig.banner().contains("3 files"));
    rig.press("X");
    QTRY_COMPARE(rig.readout(Measure::turn), "−20.0°");
  }

  void doubts_appear_inline_with_what_to_do() {
    Rig rig;
    rig.tamper = [](Estimate& estimate, auto&) { estimate.confidence = 0.1; };
    QVERIFY(rig.show_pair(20));
    QVERIFY(rig.label("sentence").startsWith("Unreliable"));
    QVERIFY(rig.label("trust").startsWith(doubt_text(Doubt::no_common_object)));
    QVERIFY(rig.label("trust").contains("landmarks"));
    QVERIFY(!rig.label("origin").contains("reliable"));
    QVERIFY(rig.label("no findings under Subtract").startsWith("No findings are given"));
  }

  void a_failing_engine_shows_no_number_and_can_try_again() {
    Rig rig;
    rig.tamper = [&](auto&, auto&) {
      if (rig.engine_calls == 1) throw std::runtime_error("Out of memory.");
    };
    QVERIFY(!rig.show_pair(20));
    QCOMPARE(rig.banner("engine notice"), "Out of memory.");
    QCOMPARE(rig.readout(Measure::turn), "–");
    QVERIFY(Rig::click(rig.window, "Try again"));
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(rig.banner("engine notice"), "");
  }

  void a_download_shows_progress_outlasts_a_new_pair_and_can_be_cancelled() {
    std::atomic<int> downloads = 0;
    Rig* made = nullptr;
    Rig rig([&](const QString& name, const DownloadProgress& progress, std::stop_token stop) {
      if (name == "classical") return made->scripted_engine();
      if (++downloads > 1) throw ModelUnavailable("Download it and save it as “there”.");
      progress(22'000'000, 88'000'000);
      while (!stop.stop_requested()) QThread::msleep(1);
      throw Cancelled();
    });
    made = &rig;
    rig.drop({rig.file(0), rig.file(10)});
    QTRY_VERIFY(rig.banner("engine notice").contains("22 MB of 88 MB"));
    rig.drop({rig.file(20)});
    QTRY_COMPARE(rig.session().scene().target_name, "20.png");
    QVERIFY(Rig::click(rig.window, "Cancel"));
    QTRY_VERIFY(rig.banner("engine notice").contains("cancelled"));
    QCOMPARE(downloads.load(), 1);

    QVERIFY(Rig::click(rig.window, "Try again"));
    QTRY_VERIFY(rig.banner("engine notice").contains("save it as “there”"));
    QVERIFY(Rig::click(rig.window, "Use the classical engine"));
    QTRY_COMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(rig.session().engine(), "classical");
  }

  void the_convention_switches_without_the_engine_and_the_engine_with_it() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    const QString shift = rig.readout(Measure::t);
    rig.choose("paper convention");
    QCOMPARE(rig.readout(Measure::t), formatted(Measure::t, rig.result().measures.paper.pose.t));
    QVERIFY(rig.readout(Measure::t) != shift);
    QCOMPARE(rig.readout(Measure::turn), "+20.0°");
    QCOMPARE(rig.engine_calls.load(), 1);
    rig.choose("Align by keypoints and flow (classical)");
    QVERIFY(rig.settles() && rig.session().has_result());
    QCOMPARE(rig.engine_calls.load(), 2);
  }

  void a_mask_file_is_used_and_named() {
    Rig rig;
    QVERIFY(rig.show_pair(20));
    QImage mask(240, 180, QImage::Format_RGB32);
    mask.fill(Qt::black);
    QPainter(&mask).fillRect(100, 70, 40, 40, Qt::white);
    QVERIFY(mask.save(rig.folder.filePath("mask.png")));
    rig.on_file_dialog(rig.folder.filePath("mask.png"));
    rig.choose("Use a source mask…");
    QTRY_VERIFY(rig.label("origin").contains("mask from file"));
    QCOMPARE(rig.result().alignment.source_mask.box().width, 40);
  }

  void an_ambiguous_mask_is_warned_of_until_a_label_is_picked() {
    Rig rig;
    cv::Mat1b labels(180, 240, uchar{0});
    labels(cv::Rect(100, 70, 40, 40)) = 1;
    labels(cv::Rect(140, 70, 20, 40)) = 2;
    const QString mask = rig.write("labels.png", png_of(to_qimage(labels)));
    BySide<ImageSpec> pair{{.path = rig.file(0), .mask = {mask}}, {rig.file(20)}};
    rig.tab().opener().open_pair(pair);
    QTRY_VERIFY(rig.label("trust").contains("several labels (1, 2)"));
    QVERIFY(rig.settles());
    pair.source.mask.label = 2;
    rig.tab().opener().open_pair(pair);
    QVERIFY(rig.settles());
    QCOMPARE(rig.result().alignment.source_mask.box().width, 20);
    QVERIFY(!rig.label("trust").contains("several labels"));
  }

  void a_file_name_stays_text_everywhere() {
    const QString name = "<b>Käfer & co [*].png";
    Rig rig;
    rig.drop({rig.file(0, name), rig.file(10)});
    QVERIFY(rig.settles());
    int shown = 0;
    for (const QLabel* label : rig.tab().findChildren<QLabel*>()) {
      if (!label->text().contains(name)) continue;
      ++shown;
      QCOMPARE(label->textFormat(), Qt::PlainText);
    }
    QVERIFY(shown > 0);
    QVERIFY(rig.window.windowHandle()->title().startsWith(name));
    const QString tooltip = Rig::named<QWidget>(rig.tab(), "Replace the source").toolTip();
    QVERIFY(QTextDocumentFragment::fromHtml(tooltip).toPlainText().contains(name));
    QVERIFY(rig.show_pair(30));
    rig.choose("<b>Käfer && co [*].png → 10.png");
    QTRY_COMPARE(rig.readout(Measure::turn), "+10.0°");
  }

  void it_follows_the_palette() {
    Rig rig;
    QVERIFY(rig.show_pair(10));
    const auto& sentence = Rig::named<QLabel>(rig.tab(), "sentence");
    const auto ink = [&] { return sentence.palette().color(QPalette::WindowText).lightness(); };
    const auto well = [&] {
      return rig.panel(Panel::source).grab().toImage().pixelColor(0, 0).lightness();
    };
    rig.press("W");
    rig.choose("Dark");
    QTRY_VERIFY(ink() > 200 && well() < 60);
    rig.choose("System");
    QTRY_VERIFY(ink() < 60 && well() > 200);
  }

  void help_has_the_manual_with_working_links() {
    Rig rig;
    rig.choose("Manual");
    auto& page = Rig::named<QTextBrowser>(rig.window, "Page");
    QVERIFY(page.toPlainText().startsWith("The window"));
    emit page.anchorClicked(QUrl("lists.md#the-filter"));
    QCOMPARE(page.textCursor().block().text(), "The filter");
  }

  void controls_have_names_and_keys_are_listed_once() {
    Rig rig;
    for (const QWidget* widget : rig.tab().findChildren<QWidget*>()) {
      if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->isWindow() ||
          widget->inherits("QAbstractButton") || widget->window() != &rig.window) {
        continue;
      }
      QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
    }
    rig.press("F1");
    QStringList listed;
    for (const QLabel* label : rig.window.findChild<QDialog*>()->findChildren<QLabel*>()) {
      listed << label->text();
    }
    for (const QAction* action : rig.window.findChildren<QAction*>()) {
      if (action->shortcut().isEmpty()) continue;
      QCOMPARE(listed.count(action->shortcut().toString(QKeySequence::NativeText)), 1);
    }
    QVERIFY(listed.contains("Ctrl+Shift+Z") && listed.contains("Hold Space"));
  }
};

ADS_SUITE(WindowTest);

}  // namespace ads::test

#include "window_test.moc"
