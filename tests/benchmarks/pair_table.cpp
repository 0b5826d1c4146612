// How the window's table scales: times for 1,000 and 100,000 rows, and memory over a long run.
// A scripted engine answers at once, so only the window's own costs are measured.
#include <cstdio>

#include <QApplication>
#include <QScrollBar>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/run/results_csv.h"
#include "tests/support/fixtures.h"
#include "ui/window/main_window.h"

namespace ads::test {
namespace {

constexpr int kBenchmarkImages = 320;  // Enough for 100,000 different pairs.
constexpr size_t kUsualRun = 1000;

std::unique_ptr<Engine> instant_engine(const QString&, const DownloadProgress&, std::stop_token) {
  return std::make_unique<ScriptedEngine>(
      [](const Image& source, const Image& target, auto&, auto&) {
        // Masks of a real size, so that the cache of alignments fills as it does in use.
        const cv::Mat1b everything(240, 320, 255);
        return Estimate{.source_from_target = Warp{about(centre_of(source.size()),
                                                         rotation(cv::mean(target.rgb)[0] / 20))},
                        .source_mask = Mask(everything, source.size()),
                        .target_mask = Mask(everything, target.size()),
                        .confidence = 0.9};
      });
}

// In PF-WILLOW's form, whose rows are the longest.
QString write_list(const QTemporaryDir& folder, int rows) {
  QByteArray text = "imageA,imageB";
  QByteArray points;
  for (const char* axis : {"XA", "YA", "XB", "YB"}) {
    for (int i = 1; i <= 10; ++i) {
      text += ',' + QByteArray(axis) + QByteArray::number(i);
      points += ',' + QByteArray::number(4.3217 * i);
    }
  }
  for (int row = 0; row < rows; ++row) {
    text += QString("\n%1.png,%2.png")
                .arg(row / kBenchmarkImages)
                .arg(row % kBenchmarkImages)
                .toUtf8() +
            points;
  }
  QString path = folder.filePath(QString("%1.csv").arg(rows));
  write_file(path, text);
  return path;
}

double milliseconds(const std::function<void()>& action) {
  const Stopwatch watch;
  action();
  QApplication::processEvents();
  return 1000 * watch.seconds();
}

std::vector<std::pair<const char*, double>> time_table(const QString& list) {
  constexpr int kFrames = 100;
  MainWindow window(instant_engine);
  Workspace& workspace = window.current().workspace();
  window.show();
  QApplication::processEvents();
  RunTable& table = *window.findChild<RunTable*>();
  const auto sort_by = [&](const QString& name) {
    table.sortByColumn(table.rows().section_of(name), Qt::DescendingOrder);
  };
  const auto scroll = [&] {
    for (int frame = 0; frame < kFrames; ++frame) {
      table.verticalScrollBar()->setValue(frame * table.verticalScrollBar()->maximum() / kFrames);
      table.viewport()->repaint();
    }
  };
  const auto compute = [&] {
    Run& run = workspace.run;
    const qsizetype goal = run.rows().tally().computed + 100;
    run.compute_all(true);
    while (run.rows().tally().computed < goal)
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    run.compute_all(false);
  };
  const double open = milliseconds([&] { window.current().opener().open_list(list); });
  window.findChild<RunDock*>()->show_as(RunDock::Layout::table);
  QTest::qWait(500);
  return {{"open and show", open},
          {"scroll, a frame", milliseconds(scroll) / kFrames},
          {"sort by file name", milliseconds([&] { sort_by("target"); })},
          {"sort by a measure", milliseconds([&] { sort_by("a"); })},
          {"compute a row, sorted", milliseconds(compute) / 100},
          {"filter", milliseconds([&] { workspace.run.set_filter("7.png"); })},

          {"clear the filter", milliseconds([&] { workspace.run.set_filter({}); })},
          {"select all", milliseconds([&] { table.selectAll(); })}};
}

// Until every row has its numbers: from a table of results, or from a review that has them all.
std::array<double, 3> time_restoring(const QTemporaryDir& folder, int rows) {
  const QString path = write_list(folder, rows);
  MainWindow window(instant_engine);
  window.show();
  const auto run = [&]() -> Run& { return window.current().workspace().run; };
  const auto close_tab = [&] {
    emit window.findChild<QTabBar*>()->tabCloseRequested(0);
    QApplication::processEvents();
  };
  const auto await = [&](qsizetype computed) {
    while (run().rows().tally().computed < computed)
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  };
  QFile::remove(review_beside(open_pair_list(path)));
  window.current().opener().open_list(path);
  await(1);
  const PairList list = run().list();
  close_tab();

  // Each row gets the first one's numbers.
  const QString table = folder.filePath(QString("results-%1.csv").arg(rows));
  {
    Review review;
    ReviewFile file(review_beside(list), list, review);
    ReviewedResult kept = review.results.at(0);
    QByteArray text = results_header(list);
    for (kept.row = 0; kept.row < list.rows.size(); ++kept.row) {
      const QStringList files = files_of(pair_of(list, kept.row).images);
      kept.result.inputs = checksum_of_files(files);
      file.put_result(kept);
      file.put_stamps(kept.result.inputs, stamps_of_files(files));
      text += results_line(list, kept.row, kept.result, Convention::object);
    }
    write_file(table, text);
  }
  const auto time_opening = [&](const QString& opened) {
    close_tab();
    return milliseconds([&] {
      window.current().opener().open_list(opened);
      await(rows);
    });
  };
  const double reviewed = time_opening(path);
  const double filtered = milliseconds([&] { run().set_filter("a>0 |turn|<90"); });
  return {reviewed, filtered, time_opening(table)};
}

double resident_megabytes() {
  const QString status = read_file("/proc/self/status");
  return status.section("VmRSS:", 1).section("kB", 0, 0).toDouble() / 1024;
}

void measure_memory(const QString& list) {
  MainWindow window(instant_engine);
  Workspace& workspace = window.current().workspace();
  window.show();
  window.current().opener().open_list(list);
  workspace.run.compute_all(true);
  for (const size_t goal : {kUsualRun, 5 * kUsualRun, 10 * kUsualRun}) {
    while (std::cmp_less(workspace.run.rows().tally().computed, goal))
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    std::printf("memory after %5zu pairs %8.1f MB\n", goal, resident_megabytes());
  }
}

}  // namespace
}  // namespace ads::test

int main(int argc, char** argv) {
  using namespace ads;
  using namespace ads::test;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  const QTemporaryDir folder;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
  try {
    for (int i = 0; i < kBenchmarkImages; ++i) {
      write_png(folder.filePath(QString("%1.png").arg(i)),
                to_qimage(textured_picture({64, 48}, i + 1)));
    }
    if (!QApplication::arguments().contains("--times-only"))
      measure_memory(write_list(folder, 10 * kUsualRun));
    const auto time_all = [&](int rows) {
      auto times = time_table(write_list(folder, rows));
      const auto [reviewed, filtered, table] = time_restoring(folder, rows);
      times.insert(times.end(), {{"reopen, all computed", reviewed},
                                 {"filter, all computed", filtered},
                                 {"open a results table", table}});
      return times;
    };
    const auto few = time_all(10'000);
    const auto many = time_all(100'000);
    std::printf("\n%-22s %11s %12s %7s\n", "milliseconds", "10,000 rows", "100,000 rows", "ratio");
    for (size_t i = 0; i < few.size(); ++i) {
      std::printf("%-22s %11.1f %12.1f %7.1f\n", few[i].first, few[i].second, many[i].second,
                  many[i].second / few[i].second);
    }
  } catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
  }
}
