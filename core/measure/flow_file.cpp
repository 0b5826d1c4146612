#include "core/measure/flow_file.h"

#include <algorithm>
#include <array>

#include "core/measure/inverse_flow.h"

namespace ads {
namespace {

// In strips, so that memory does not grow with a large photograph.
template <typename FlowOfRows>
void write_flow_strips(FileWriter& file, cv::Size size, const FlowOfRows& flow_of_rows) {
  static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "The format is little-endian.");
  constexpr int kStrip = 128;
  const std::array<int32_t, 2> sides{size.width, size.height};
  file.write("PIEH");
  file.write({reinterpret_cast<const char*>(sides.data()), sizeof sides});
  for (int top = 0; top < size.height; top += kStrip) {
    const cv::Mat2f flow = flow_of_rows(cv::Range(top, std::min(top + kStrip, size.height)));
    file.write({flow.ptr<char>(), flow.dataend - flow.datastart});
  }
}

}  // namespace

void write_flow(FileWriter& file, const Warp& source_from_target, cv::Size target) {
  write_flow_strips(file, target, [&](cv::Range rows) {
    cv::Mat2f flow = source_points(source_from_target, translation(Point(0, rows.start)),
                                   {target.width, rows.size()});
    flow.forEach(
        [&](cv::Vec2f& point, const int* at) { point -= cv::Vec2f(at[1], rows.start + at[0]); });
    return flow;
  });
}

void write_inverse_flow(FileWriter& file, const Warp& source_from_target, cv::Size source) {
  constexpr double kUnknown = 1e10;
  const InverseFlow inverse(source_from_target, source);
  write_flow_strips(file, source, [&](cv::Range rows) {
    cv::Mat2f flow = inverse.rows(rows);
    cv::patchNaNs(flow, kUnknown);
    return flow;
  });
}

}  // namespace ads
