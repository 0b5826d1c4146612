#include "core/api/pixels.h"

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/decoder.h"
#include "core/image/image_file.h"

namespace ads {

ImageSpec image_of(const Comparer::Pixels& pixels, const QString& name) {
  struct Layout {
    int channels;
    std::optional<cv::ColorConversionCodes> to_rgba;
  };
  // In the order of Pixels::Format.
  constexpr std::array<Layout, 5> kLayouts{{{1, cv::COLOR_GRAY2RGBA},
                                            {3, cv::COLOR_RGB2RGBA},
                                            {4, {}},
                                            {3, cv::COLOR_BGR2RGBA},
                                            {4, cv::COLOR_BGRA2RGBA}}};
  const auto& [data, width, height, format, row_bytes] = pixels;
  if (data == nullptr || width < 1 || height < 1) throw cannot_read(name, "it has no pixels");
  checked_size(name, width, height);
  if (static_cast<size_t>(format) >= kLayouts.size()) {
    throw cannot_read(name, "its format is unknown");
  }
  const auto [channels, to_rgba] = kLayouts.at(static_cast<size_t>(format));
  if (row_bytes != 0 && std::cmp_less(row_bytes, width * channels)) {
    throw cannot_read(name, "its row_bytes is less than a row's pixels take");
  }

  const cv::Mat given(height, width, CV_8UC(channels), const_cast<uchar*>(data), row_bytes);
  const QImage picture(width, height, QImage::Format_RGBA8888);
  if (picture.isNull()) throw std::bad_alloc();
  cv::Mat rgba = view_of(picture);
  to_rgba ? cv::cvtColor(given, rgba, *to_rgba) : given.copyTo(rgba);
  return {name, picture};
}

}  // namespace ads
