#include "core/measure/flow_file.h"

#include <array>

#include "core/base/file_writer.h"

namespace ads {

void write_flow(const QString& path, const Warp& source_from_target, cv::Size target) {
  static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "The format is little-endian.");
  FileWriter file(path);
  const std::array<int32_t, 2> size{target.width, target.height};
  file.write("PIEH");
  file.write({reinterpret_cast<const char*>(size.data()), sizeof size});

  // In strips, so that memory does not grow with a large photograph.
  constexpr int kStrip = 128;
  for (int top = 0; top < target.height; top += kStrip) {
    const cv::Size strip(target.width, std::min(kStrip, target.height - top));
    cv::Mat2f flow = source_points(source_from_target, translation(Point(0, top)), strip);
    flow.forEach([&](cv::Vec2f& point, const int* at) { point -= cv::Vec2f(at[1], top + at[0]); });
    file.write({flow.ptr<char>(), flow.dataend - flow.datastart});
  }
  file.commit();
}

}  // namespace ads
