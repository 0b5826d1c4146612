#include "ui/browser/thumbnails.h"

#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "ui/jobs/warm_up.h"

namespace ads {
namespace {

constexpr int kThumbnailSide = 88;  // Sharp at scale factor 2.
constexpr int kThumbnailsKept = 1000;
// Rows that have been scrolled past are forgotten before they are read.
constexpr int kThumbnailsAwaited = 150;

QImage read_thumbnail(const QString& path) {
  try {
    const Image image = read_image(path);
    return to_qimage(resized(image.rgb, reduced(image.size(), kThumbnailSide)));
  } catch (const std::exception&) {
    return {};  // The row's status gives the cause once it is computed.
  }
}

}  // namespace

Thumbnails::Thumbnails() : cache_(kThumbnailsKept) {
  pool_.setMaxThreadCount(1);
  keep_threads_ready(pool_);
}

QImage Thumbnails::of(const QString& path) {
  if (const QImage* known = cache_.object(path)) return *known;
  if (path.isEmpty() || path == reading_) return {};
  wanted_.removeOne(path);
  wanted_.append(path);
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
  reading_ = wanted_.takeLast();
  pool_.start([this, path = reading_] {
    QMetaObject::invokeMethod(this, [this, picture = read_thumbnail(path)] {
      cache_.insert(std::exchange(reading_, {}), new QImage(picture));
      read_next();
      emit arrived();
    });
  });
}

}  // namespace ads
