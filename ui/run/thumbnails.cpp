#include "ui/run/thumbnails.h"

#include <QPainter>

#include "core/image/image_file.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// Rows that have been scrolled past are forgotten before they are read.
constexpr int kThumbnailsAwaited = 150;

QImage read_thumbnail(const QString& path, const cv::Rect2d& part, int longest_side) {
  try {
    const Image image = read_image(path);
    const cv::Rect box = cv::Rect(part) & cv::Rect({}, image.size());
    const cv::Mat3b shown = box.empty() ? image.rgb : image.rgb(box).clone();
    return to_qimage(resized(shown, reduced(shown.size(), longest_side)));
  } catch (const std::exception&) {
    return {};  // The row's status gives the cause once it is computed.
  }
}

}  // namespace

Thumbnails::Thumbnails(const Run& run, QWidget* view, int longest_side, int most_kept)
    : run_(run), view_(view), longest_side_(longest_side), cache_(most_kept) {
  connect(&run, &Run::files_changed, this, [this](const QStringList& paths) {
    for (const QString& path : paths) cache_.remove(path);
  });
  connect(&run, &Run::reset, this, [this](bool new_list) {
    if (!new_list) return;
    cache_.clear();
    wanted_.clear();
  });
}

void Thumbnails::paint(QPainter& painter, const QRect& cell, size_t row, Side side) {
  const PairRow& pair = run_.list().rows[row];
  const auto& close_up = run_.analysis().close_up;
  const Wanted wanted{run_.list().locate(side == Side::source ? pair.source : pair.target),
                      close_up ? close_up(row) : cv::Rect2d()};
  const auto* known = cache_.object(wanted.first);
  if (known && !known->second.isNull()) {
    QRect area({}, known->second.size().scaled(cell.size(), Qt::KeepAspectRatio));
    area.moveCenter(cell.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, known->second.mirrored(pair.flip, false));
  }
  if (known && known->first == wanted.second) return;
  wanted_.removeOne(wanted);
  wanted_ << wanted;
  if (wanted_.size() > kThumbnailsAwaited) wanted_.removeFirst();
  read_next();
}

void Thumbnails::read_next() {
  if (reader_.busy() || wanted_.isEmpty()) return;
  const auto work = [this, wanted = wanted_.last()]() -> Reply {
    return [=, this, picture = read_thumbnail(wanted.first, wanted.second, longest_side_)] {
      cache_.insert(wanted.first, new std::pair(wanted.second, picture));
      wanted_.removeOne(wanted);
      read_next();
      view_->update();
    };
  };
  reader_.start(work, {});
}

}  // namespace ads
