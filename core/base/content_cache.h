#pragma once

#include <memory>
#include <mutex>

#include <QCache>

#include <opencv2/core.hpp>

namespace ads {

// A hash of the pixels, continued from `seed`.
inline size_t content_key(const cv::Mat& pixels, size_t seed = 0) {
  seed = qHashMulti(seed, pixels.rows, pixels.cols);
  for (int y = 0; y < pixels.rows; ++y) {
    seed = qHashBits(pixels.ptr(y), pixels.cols * pixels.elemSize(), seed);
  }
  return seed;
}

// Keeps what was worked out from images, dropping the least recently used beyond a memory limit.
// Keys come from content, so a file that changes is never mistaken. A Value has bytes().
// Threads may share it.
template <typename Value>
class ContentCache {
 public:
  explicit ContentCache(qsizetype megabytes) : values_(megabytes << 20) {}

  template <typename Make>
  std::shared_ptr<const Value> get(size_t key, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const Shared* found = values_.object(key)) return *found;
    lock.unlock();
    Shared value = std::make_shared<const Value>(make());
    lock.lock();
    values_.insert(key, new Shared(value), static_cast<qsizetype>(value->bytes()) + kOverhead);
    return value;
  }

 private:
  using Shared = std::shared_ptr<const Value>;
  static constexpr qsizetype kOverhead = 16 << 10;

  std::mutex mutex_;
  QCache<size_t, Shared> values_;
};

}  // namespace ads
