// How quickly the window answers, with the dino engine. It prints one JSON object of milliseconds.
// A frame's figure is the 95th percentile of a gesture's frames, each from the input to the end of
// painting. With --cpu the clock is the GUI thread's own, which busy cores disturb less.
#include <cstdio>
#include <ctime>

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QSettings>
#include <QSlider>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/memory.h"
#include "core/evaluate/teapot_set.h"
#include "core/image/image_file.h"
#include "core/pipeline/make_engine.h"
#include "tests/ui/rig.h"

namespace ads::test {
namespace {

constexpr int kGestureFrames = 60;
clockid_t frame_clock = CLOCK_MONOTONIC;

double clock_milliseconds() {
  timespec time{};
  clock_gettime(frame_clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double quantile(std::vector<double> times, double share) {
  std::ranges::sort(times);
  return times.at(cvRound(share * static_cast<double>(times.size() - 1)));
}

std::unique_ptr<Engine> real_engine(const QString& name, const DownloadProgress& progress,
                                    std::stop_token stop) {
  return make_engine(name, ModelStore(), {}, progress, std::move(stop));
}

// Ends once the result is painted.
void await_result(const Session& session, const QWidget& window) {
  while (is_busy(session, window)) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  QApplication::processEvents();
  if (session.failure()) throw Error(session.failure()->message);
  if (!session.has_result()) throw Error("The window shows no result.");
}

// What `ads --sample` does, with a line when the window is painted and one when the result is.
void launch() {
  choose_fallback_font();
  MainWindow window(real_engine);
  window.show();
  window.current().opener().open_sample();
  if (!QTest::qWaitForWindowExposed(&window)) throw Error("The window does not appear.");
  QApplication::processEvents();
  std::fputs("window\n", stdout);
  std::fflush(stdout);
  await_result(window.current().workspace().session, window);
  std::fputs("result\n", stdout);
  std::fflush(stdout);
}

void time_launches(QJsonObject& figures) {
  std::map<QString, std::vector<double>> times;
  for (int run = 0; run < 3; ++run) {
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    const Stopwatch watch;
    process.start(QApplication::applicationFilePath(), {"--launch"});
    for (const char* name : {"launch_to_window", "launch_to_result"}) {
      if (!process.canReadLine() && !process.waitForReadyRead(-1)) throw Error("A launch failed.");
      process.readLine();
      times[name].push_back(1000 * watch.seconds());
    }
    process.waitForFinished(-1);
  }
  for (const auto& [name, runs] : times) figures[name] = quantile(runs, 0.5);
}

double longest_stall(const std::function<void()>& work) {
  double last = clock_milliseconds();
  double longest = 0;
  const auto beat = [&] {
    const double now = clock_milliseconds();
    longest = std::max(longest, now - std::exchange(last, now));
  };
  QTimer pulse;
  pulse.setTimerType(Qt::PreciseTimer);
  QObject::connect(&pulse, &QTimer::timeout, beat);
  pulse.start(1);
  work();
  beat();
  return longest;
}

// Input comes at a screen's rate, so that results from other threads arrive as they do in use.
double frame_time(const std::function<void(int)>& input) {
  std::vector<double> times;
  for (int frame = 0; frame < kGestureFrames; ++frame) {
    const double start = clock_milliseconds();
    input(frame);
    QApplication::processEvents();
    QApplication::processEvents();
    times.push_back(clock_milliseconds() - start);
    QThread::msleep(std::max(0, 16 - static_cast<int>(times.back())));
  }
  return quantile(times, 0.95);
}

void time_gestures(Rig& rig, const QString& suffix, QJsonObject& figures) {
  PanelView& deform = rig.panel(Panel::deform);
  const QPoint middle = deform.rect().center();
  const auto round_about = [](QPoint centre, int frame) {
    return QPointF(centre) + 15 * QPointF(std::sin(frame / 5.0), 1 - std::cos(frame / 5.0));
  };
  const auto drag = [&](PanelView& panel, QPoint from) {
    QTest::mousePress(&panel, Qt::LeftButton, {}, from);
    const double time =
        frame_time([&](int i) { Rig::move(panel, round_about(from, i + 1), Qt::LeftButton); });
    QTest::mouseRelease(&panel, Qt::LeftButton, {}, from);
    return time;
  };
  figures["zoom" + suffix] =
      frame_time([&](int i) { Rig::wheel(deform, middle, i % 20 < 10 ? 1 : -1); });
  Rig::wheel(deform, middle, 4);
  figures["pan" + suffix] = drag(deform, middle);
  rig.workspace().view.fit();

  auto& slider = Rig::named<QSlider>(rig.tab(), "Move the source through the steps");
  figures["slider" + suffix] =
      frame_time([&](int i) { slider.setValue((i + 1) * slider.maximum() / kGestureFrames); });

  rig.press("L");
  const Comparison& result = rig.result();
  const Point in_target = result.alignment.target_mask.centroid();
  const QPoint landmark = rig.on_screen(Panel::source, result.source_from_target(in_target));
  QTest::mouseClick(&rig.panel(Panel::source), Qt::LeftButton, {}, landmark);
  QTest::mouseClick(&rig.panel(Panel::target), Qt::LeftButton, {},
                    rig.on_screen(Panel::target, in_target));
  await_result(rig.session(), rig.window);
  if (rig.session().corrections().landmarks.empty()) throw Error("No landmark was placed.");
  figures["landmark_drag" + suffix] = drag(rig.panel(Panel::source), landmark);
  rig.press("L");
  rig.session().history().setClean();
  await_result(rig.session(), rig.window);
}

void time_pairs(Rig& rig, QJsonObject& figures) {
  const auto sample = [](Side side) {
    return project_path("resources/samples/teapot-" + side_name(side) + ".png");
  };
  const auto photograph = [&](Side side) {
    cv::Mat3b large;
    cv::resize(read_image(sample(side)).rgb, large, {4000, 3000}, 0, 0, cv::INTER_CUBIC);
    QString path = rig.folder.filePath(side_name(side) + ".jpg");
    if (!to_qimage(large).save(path, nullptr, 92)) throw cannot_write(path, "Qt refuses");
    return path;
  };
  const std::map<QString, QStringList> pairs{
      {"", {sample(Side::source), sample(Side::target)}},
      {"_12mp", {photograph(Side::source), photograph(Side::target)}}};
  for (const auto& pair : pairs) {
    figures["longest_stall" + pair.first] = longest_stall([&] {
      rig.tab().opener().open_paths(pair.second);
      await_result(rig.session(), rig.window);
    });
    time_gestures(rig, pair.first, figures);
  }
}

// The pause lasts until the rows ahead are computed, and the figure is the median step's.
void time_steps(Rig& rig, QJsonObject& figures) {
  constexpr int kSteps = 5;
  rig.tab().opener().open_list(
      write_teapot_set(rig.folder.filePath("teapots"), {.pairs = kSteps + 3}));
  const PairResults& results = rig.workspace().run.results();
  std::vector<double> times;
  for (int step = 0; step < kSteps; ++step) {
    if (!QTest::qWaitFor([&] { return results[step + 2].has_value(); }, 60'000)) {
      throw Error("The rows ahead are not computed.");
    }
    QTest::qWait(100);
    const double start = clock_milliseconds();
    rig.tab().findChild<RunTable*>()->step(1);
    await_result(rig.session(), rig.window);
    times.push_back(clock_milliseconds() - start);
  }
  figures["step"] = quantile(times, 0.5);
}

}  // namespace
}  // namespace ads::test

int main(int argc, char** argv) {
  using namespace ads;
  using namespace ads::test;
  keep_freed_memory();
  qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ADS_TEST_PLATFORM", "offscreen").toUtf8());
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
  if (QApplication::arguments().contains("--cpu")) frame_clock = CLOCK_THREAD_CPUTIME_ID;
  try {
    if (QApplication::arguments().contains("--launch")) {
      launch();
      return 0;
    }
    QJsonObject figures;
    if (frame_clock == CLOCK_MONOTONIC) time_launches(figures);
    choose_fallback_font();
    Rig rig(real_engine);
    time_pairs(rig, figures);
    time_steps(rig, figures);
    for (QJsonValueRef figure : figures) figure = std::round(10 * figure.toDouble()) / 10;
    std::fputs(QJsonDocument(figures).toJson().constData(), stdout);
  } catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
  }
}
