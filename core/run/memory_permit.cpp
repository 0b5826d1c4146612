#include "core/run/memory_permit.h"

#include <QSemaphore>

#include "core/image/image_file.h"

namespace ads {
namespace {

constexpr int kMegapixelsAtOnce = 100;

QSemaphore& free_megapixels() {
  static QSemaphore semaphore(kMegapixelsAtOnce);
  return semaphore;
}

}  // namespace

MemoryPermit::MemoryPermit(const QStringList& paths) {
  for (const QString& path : paths)
    megapixels_ += upright_size(path).value_or(cv::Size()).area() >> 20;
  megapixels_ = std::min(megapixels_, kMegapixelsAtOnce);
  free_megapixels().acquire(megapixels_);
}

MemoryPermit::~MemoryPermit() {
  free_megapixels().release(megapixels_);
}

}  // namespace ads
