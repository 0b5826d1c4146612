#include "core/measure/flow_file.h"

#include <array>

#include "core/image/strips.h"
#include "core/measure/inverse_flow.h"

namespace ads {
namespace {

// In strips, so that memory does not grow with a large photograph.
constexpr int kFlowStripRows = 128;

template <typename FlowOfRows>
void write_flow_strips(FileWriter& file, cv::Size size, const FlowOfRows& flow_of_rows) {
  static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "The format is little-endian.");
  const std::array<int32_t, 2> sides{size.width, size.height};
  file.write("PIEH");
  file.write({reinterpret_cast<const char*>(sides.data()), sizeof sides});
  for (const cv::Range& rows : strips_of(size.height, kFlowStripRows)) {
    const cv::Mat2f flow = flow_of_rows(rows);
    file.write({flow.ptr<char>(), flow.dataend - flow.datastart});
  }
}

cv::Mat2f flow_rows(const Warp& source_from_target, int width, cv::Range rows) {
  cv::Mat2f flow =
      source_points(source_from_target, translation(Point(0, rows.start)), {width, rows.size()});
  flow.forEach(
      [&](cv::Vec2f& point, const int* at) { point -= cv::Vec2f(at[1], rows.start + at[0]); });
  return flow;
}

}  // namespace

cv::Mat2f flow_of(const Warp& source_from_target, cv::Size target) {
  cv::Mat2f flow(target);
  for (const cv::Range& rows : strips_of(target.height, kFlowStripRows))
    flow_rows(source_from_target, target.width, rows).copyTo(flow.rowRange(rows));
  return flow;
}

void write_flow(FileWriter& file, const Warp& source_from_target, cv::Size target) {
  write_flow_strips(file, target, [&](cv::Range rows) {
    return flow_rows(source_from_target, target.width, rows);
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
