#include "core/figure/animation.h"

#include <QEasingCurve>
#include <QFileInfo>

#include "core/base/files.h"
#include "core/figure/canvas.h"
#include "core/figure/gif.h"
#include "core/figure/morph.h"
#include "core/figure/panel_painter.h"

namespace ads {
namespace {

constexpr int kFramesPerStep = 14;
constexpr int kFrameTime = 6;  // Hundredths of a second.
constexpr int kPause = 90;

// The camera stays still, on all that the object passes through, so that its movement shows.
cv::Rect2d stage_of(const Scene& scene, bool whole) {
  const Morph start = morph_at(*scene.comparison, 0);
  if (whole) return start.frame | bounds_of(scene.target.size());
  return object_frame(scene, Side::target) |
         transformed_box(start.source_from_frame.affine.inverse(),
                         object_frame(scene, Side::source));
}

QSize picture_size(const cv::Rect2d& stage) {
  constexpr QSize kLargest(720, 560);
  constexpr QSize kSmallest(420, 200);
  return QSizeF(stage.width, stage.height)
      .scaled(kLargest, Qt::KeepAspectRatio)
      .toSize()
      .expandedTo(kSmallest);
}

}  // namespace

void check_animation_path(const QString& path) {
  if (QFileInfo(path).suffix().toLower() != "gif") {
    throw cannot_write(path, "an animation’s name must end in .gif");
  }
}

void write_animation(const QString& path, const Scene& scene, const FigureOptions& look,
                     const Progress& progress) {
  constexpr double kWordScale = 1.4;
  constexpr int kBand = 56;
  check_animation_path(path);
  const Theme theme = theme_on(Qt::white);
  const cv::Rect2d stage = stage_of(scene, look.whole);
  const QRect cell({}, picture_size(stage));
  const auto picture = [&](PanelContent content) {
    QImage image = blank_sheet(cell.size(), kFigureDpi);
    QPainter painter(&image);
    content.frame = transformed_box(cell_from_frame(cell, stage).inverse(),
                                    cv::Rect2d(0, 0, cell.width(), cell.height()));
    paint_panel(painter, content, {cell}, theme);
    return image;
  };

  std::vector<GifFrame> frames;
  const auto add = [&](Panel step, const QImage& shown, bool pauses) {
    progress.at("Drawing the animation", frames.size(), 3 * kFramesPerStep + 1);
    QImage image = blank_sheet(cell.size() + QSize(0, kBand), kFigureDpi);
    QPainter painter(&image);
    painter.drawImage(0, 0, shown);
    ColumnText text = column_text(scene, step, look.convention, {});
    // Doubts are never optional.
    if (!scene.comparison->reliable()) text.title += " (unreliable)";
    text.detail.clear();
    Lettering words;
    Lettering::Room room{6, cell.height() / kWordScale + 3, cell.width() / kWordScale - 12};
    room.y += words.heading(room, text, panel_colour(step, theme)) - 2;
    words.readouts(room, text, false);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(kWordScale, kWordScale);
    words.paint(painter);
    painter.end();
    frames.push_back({image, pauses ? kPause : kFrameTime});
  };

  QImage source = picture(morph_content(scene, 0, look.overlays));
  const QImage target = picture(plain_content(scene.target));
  add(Panel::source, source, true);
  for (const Panel step : {Panel::align, Panel::deform, Panel::target}) {
    for (int i = 1; i <= kFramesPerStep; ++i) {
      const double share =
          QEasingCurve(QEasingCurve::InOutQuad).valueForProgress(double(i) / kFramesPerStep);
      if (step != Panel::target) {
        source = picture(morph_content(scene, share + (step == Panel::deform), look.overlays));
      }
      QImage shown = source;
      if (step == Panel::target) {
        QPainter painter(&shown);
        painter.setOpacity(share);
        painter.drawImage(0, 0, target);
      }
      add(step, shown, i == kFramesPerStep);
    }
  }
  const QByteArray gif = gif_of(frames);
  throw_if_stopped(progress.stop);
  write_file(path, gif);
}

}  // namespace ads
