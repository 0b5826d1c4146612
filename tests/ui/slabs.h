#pragma once

#include <QDir>
#include <QListView>

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/formats/tps_file.h"
#include "core/image/image_file.h"
#include "tests/support/size_limit.h"
#include "tests/ui/table_gestures.h"
#include "ui/shapes/landmark_view.h"

namespace ads::test {

// A folder of grey slabs on white, alike but for their heights. Each has two dots for landmarks.
class SlabsFixture : public QObject {
 protected:
  static constexpr int kPictureHeight = 160;
  std::atomic<int> alignments_ = 0;
  std::atomic<bool> held_ = false;

  static Point dot(int height, int index) {
    return index == 0 ? Point(70, 80 - height / 4.0) : Point(130, 80 + height / 4.0);
  }

  static void write_slab(const Rig& rig, const QString& name, int height, int dots = 2,
                         const cv::Vec3b& colour = {150, 150, 150}) {
    cv::Mat3b rgb(kPictureHeight, 200, cv::Vec3b::all(255));
    rgb(cv::Rect(30, 80 - height / 2, 140, height)) = colour;
    for (int i = 0; i < dots; ++i) cv::circle(rgb, dot(height, i), 3, {}, cv::FILLED, cv::LINE_AA);
    const QString path = rig.folder.filePath("slabs/" + name + ".png");
    make_folder(QFileInfo(path).path());
    write_png(path, to_qimage(rgb));
  }

  // The slabs of 64 and of 84 lack their second dot.
  static QString slabs(const Rig& rig) {
    for (const int height : {60, 64, 68, 80, 84, 108}) {
      write_slab(rig, QString(height < 70 ? "slim/%1" : "stout/%1").arg(height), height,
                 height % 20 == 4 ? 1 : 2);
    }
    write_slab(rig, "stray", 70, 0, {200, 0, 0});
    return rig.folder.filePath("slabs");
  }

  // It lays one slab's box on the other's, and doubts a red one.
  EngineFactory engine() {
    const auto script = [this](const Image& source, const Image& target, auto&,
                               const Control& control) {
      ++alignments_;
      while (held_ && !control.stop.stop_requested()) QThread::msleep(1);
      throw_if_stopped(control.stop);
      const auto mask_of = [](const Image& image) {
        cv::Mat1b green;
        cv::extractChannel(image.rgb, green, 1);
        return Mask(cv::Mat1b(green < 203), image.size());
      };
      const BySide<Mask> masks{mask_of(source), mask_of(target)};
      const cv::Scalar colour = cv::mean(target.rgb);
      return Estimate{.source_from_target = Warp{frame_from_share(masks.source.box()) *
                                                 frame_from_share(masks.target.box()).inverse()},
                      .source_mask = masks.source,
                      .target_mask = masks.target,
                      .confidence = colour[0] > colour[1] + 10 ? 0.1 : 0.9};
    };
    return [script](auto&&...) { return std::make_unique<ScriptedEngine>(script); };
  }

  [[nodiscard]] static bool is_ready(const Rig& rig) {
    return QTest::qWaitFor(
        [&] {
          return rig.workspace().collection.result() && !rig.workspace().landmarks.propagating();
        },
        60'000);
  }

  [[nodiscard]] static bool opens(Rig& rig, const QString& folder) {
    rig.drop({folder});
    return is_ready(rig);
  }

  static QListView& gallery(const Rig& rig) { return Rig::named<QListView>(rig.tab(), "Gallery"); }

  static QString specimen(const Rig& rig) { return rig.label("details").section('\n', 0, 0); }

  static QStringList tiles(const Rig& rig) {
    QStringList names = cells(rig, "Name");
    for (QString& name : names) name.remove(".png");
    return names;
  }

  static void click_tile(const Rig& rig, const QString& name) {
    QListView& list = gallery(rig);
    const QModelIndex index = list.model()->index(static_cast<int>(tiles(rig).indexOf(name)), 0);
    QApplication::processEvents();
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    ADS_CONTAINS(specimen(rig), name);
  }

  // On the slab of 80.
  [[nodiscard]] static bool starts_placing(Rig& rig, const QString& folder) {
    if (!opens(rig, folder)) return false;
    click_tile(rig, "80");
    rig.press("Alt+3");
    return Rig::click(rig.window, "Place by clicking");
  }

  static LandmarkView& editor(const Rig& rig) {
    auto& view = Rig::named<LandmarkView>(rig.tab(), "Landmarks");
    if (!QTest::qWaitFor([&] { return !view.content().picture.empty(); })) qFatal("No picture.");
    return view;
  }

  static QPoint on_editor(const Rig& rig, Point p) {
    return to_qt(editor(rig).widget_from_frame()(p)).toPoint();
  }

  static PlacedLandmark landmark(const Rig& rig, const QString& image, size_t index) {
    const std::vector<Specimen>& all = rig.workspace().collection.shapes().specimens;
    const auto found = std::ranges::find(all, image + ".png", &Specimen::image);
    return rig.workspace()
        .landmarks.propagated()
        .value()
        .by_specimen.at(found - all.begin())
        .at(index);
  }

  static QString example_tps(const Rig& rig) {
    return rig.write("one.tps", "LM=2\r\n70 100\r\n130 60\r\nIMAGE=stout/80.png\r\nSCALE=0.5\r\n");
  }
};

}  // namespace ads::test
