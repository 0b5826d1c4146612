#include "core/api/pixels.h"

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/image/decoder.h"

namespace ads {

cv::Mat array_of(const Comparer::Pixels& pixels, const QString& name) {
  struct Layout {
    int channels;
    std::optional<cv::ColorConversionCodes> to_rgb;
  };
  // In the order of Pixels::Format, and of Pixels::Type.
  constexpr std::array<Layout, 5> kLayouts{
      {{1, {}}, {3, {}}, {4, {}}, {3, cv::COLOR_BGR2RGB}, {4, cv::COLOR_BGRA2RGBA}}};
  constexpr std::array kDepths{CV_8U, CV_16U, CV_32F};
  const auto& [data, width, height, format, row_bytes, type] = pixels;
  if (data == nullptr || width < 1 || height < 1) throw cannot_read(name, "it has no pixels");
  checked_size(name, width, height);
  if (static_cast<size_t>(format) >= kLayouts.size() ||
      static_cast<size_t>(type) >= kDepths.size()) {
    throw cannot_read(name, "its format or type is unknown");
  }
  const auto [channels, to_rgb] = kLayouts.at(static_cast<size_t>(format));
  const int depth = kDepths.at(static_cast<size_t>(type));
  const int value_bytes = CV_ELEM_SIZE1(depth);
  if (row_bytes != 0 && std::cmp_less(row_bytes, width * channels * value_bytes)) {
    throw cannot_read(name, "its row_bytes is less than a row's pixels take");
  }
  if (row_bytes % value_bytes != 0) {
    throw cannot_read(name, "its row_bytes is no multiple of its type's size");
  }

  cv::Mat given(height, width, CV_MAKETYPE(depth, channels), const_cast<void*>(data), row_bytes);
  if (!to_rgb) return given;
  cv::Mat rgb;
  cv::cvtColor(given, rgb, *to_rgb);
  return rgb;
}

}  // namespace ads
