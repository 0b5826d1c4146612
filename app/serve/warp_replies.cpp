#include "app/serve/warp_replies.h"

#include "core/image/decoder.h"
#include "core/image/prefilter.h"
#include "core/image/resample.h"
#include "core/measure/flow_file.h"
#include "core/measure/inverse_flow.h"
#include "core/store/alignment_json.h"

namespace ads {
namespace {

Warp requested_warp(const Message& request) {
  return read_warp(Field(request.fields)["source_from_target"]);
}

cv::Size requested_size(const Message& request, Side side) {
  const cv::Size size = Field(request.fields)[side_name(side) + "_size"].size();
  return checked_size(side_name(side), size.width, size.height);
}

void add_sampling(Message& reply, Side side, cv::Size image, const cv::Mat2f& points,
                  const cv::Matx22d& image_from_grid) {
  const Prefilter filter = prefilter_for(image, points, image_from_grid);
  QJsonArray averages;
  for (const auto& [used, smaller] : filter.averages) {
    averages.append(QJsonArray{used.width, used.height, smaller.width, smaller.height});
  }
  const cv::Rect& part = filter.part;
  reply.fields[side_name(side)] =
      QJsonObject{{"part", QJsonArray{part.x, part.y, part.width, part.height}},
                  {"averages", averages},
                  {"sigma", filter.sigma ? point_json(*filter.sigma) : QJsonValue()}};
  reply.arrays[side_name(side)] = transformed_points(filter.filtered_from_image, points);
}

}  // namespace

// The result's own affine is its pose, but the filter goes by the one that the engine gave.
QJsonArray fitted_linear_json(const Comparison& comparison) {
  const cv::Matx22d& m = comparison.alignment.source_from_target.affine.linear;
  return {m(0, 0), m(0, 1), m(1, 0), m(1, 1)};
}

Message flow_reply(const Message& request) {
  return {{}, {{"flow", flow_of(requested_warp(request), requested_size(request, Side::target))}}};
}

Message inverse_flow_reply(const Message& request) {
  const cv::Size source = requested_size(request, Side::source);
  return {{}, {{"flow", InverseFlow(requested_warp(request), source).rows({0, source.height})}}};
}

Message sampling_reply(const Message& request) {
  const cv::Size target = requested_size(request, Side::target);
  const cv::Size grid = reduced(target, kMaxGridSide);
  const Affine target_from_grid = resizing(target, grid);
  const std::vector<Field> m = Field(request.fields)["fitted_linear"].items(4);
  const cv::Matx22d fitted(m[0].number(), m[1].number(), m[2].number(), m[3].number());

  Message reply;
  add_sampling(reply, Side::source, requested_size(request, Side::source),
               source_points(requested_warp(request), target_from_grid, grid),
               fitted * target_from_grid.linear);
  if (grid != target) {
    add_sampling(reply, Side::target, target, source_points({target_from_grid}, {}, grid),
                 target_from_grid.linear);
  }
  return reply;
}

}  // namespace ads
