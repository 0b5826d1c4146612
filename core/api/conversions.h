#pragma once

#include <QFile>

#include <ads/ads.h>

#include "core/base/error.h"
#include "core/measure/findings/finding.h"

// Between the public types and those within.
namespace ads {

inline QString path_text(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

Comparer::Finding public_finding(const Finding& finding);

template <typename Value>
Comparer::Map<Value> map_of(const cv::Mat& pixels) {
  const cv::Mat_<Value> values = pixels.reshape(1);
  return {pixels.cols, pixels.rows, {values.begin(), values.end()}};
}

// Callers then need not know the exceptions of the libraries beneath.
template <typename Work>
auto with_plain_errors(const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw std::runtime_error(message_of(error).toStdString());
  }
}

}  // namespace ads
