#pragma once

#include <opencv2/core.hpp>

#include "core/base/files.h"

namespace ads {

// One of a seed's many streams. They are hashed, since OpenCV's generator starts alike from seeds
// that are alike.
inline cv::RNG generator(int seed, int stream) {
  const QByteArray hash =
      sha256(QByteArray::number(seed) + ' ' + QByteArray::number(stream)).toLatin1();
  return {hash.first(16).toULongLong(nullptr, 16)};
}

inline bool chance(cv::RNG& random, double probability) {
  return random.uniform(0.0, 1.0) < probability;
}

}  // namespace ads
