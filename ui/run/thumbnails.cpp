#include "ui/run/thumbnails.h"

#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "ui/jobs/warm_up.h"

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

Thumbnails::Thumbnails(int longest_side, int most_kept)
    : longest_side_(longest_side), cache_(most_kept) {
  pool_.setMaxThreadCount(1);
  keep_threads_ready(pool_);
}

QImage Thumbnails::of(const QString& path, const cv::Rect2d& part) {
  if (const QImage* known = cache_.object(path)) return *known;
  if (path.isEmpty() || path == reading_) return {};
  wanted_.removeOne(std::pair(path, part));
  wanted_.emplace_back(path, part);
  if (wanted_.size() > kThumbnailsAwaited) wanted_.removeFirst();
  read_next();
  return {};
}

void Thumbnails::forget(const QStringList& paths) {
  for (const QString& path : paths) cache_.remove(path);
}

void Thumbnails::clear() {
  cache_.clear();
  wanted_.clear();
}

void Thumbnails::read_next() {
  if (!reading_.isEmpty() || wanted_.isEmpty()) return;
  cv::Rect2d part;
  std::tie(reading_, part) = wanted_.takeLast();
  pool_.start([this, part, path = reading_] {
    QMetaObject::invokeMethod(this, [this, picture = read_thumbnail(path, part, longest_side_)] {
      cache_.insert(std::exchange(reading_, {}), new QImage(picture));
      read_next();
      emit arrived();
    });
  });
}

}  // namespace ads
