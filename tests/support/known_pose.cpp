#include "tests/support/known_pose.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"

namespace ads::test {

Affine posed(cv::Size size, double scale, double degrees, Point shift, bool mirrored) {
  return translation(shift * std::max(size.width, size.height)) *
         about(centre_of(size), rotation(degrees) * scaling(mirrored ? -scale : scale, scale));
}

cv::Mat3b moved(const cv::Mat3b& picture, const Affine& target_from_source) {
  const Affine back = target_from_source.inverse();
  const cv::Mat2f points = source_points({back}, {}, picture.size());
  return resample(picture, points, back.linear)
      .setTo(cv::Scalar::all(128), ~inside(points, picture.size()));
}

Inputs inputs_of(const cv::Mat3b& source, const cv::Mat3b& target) {
  return {{"source", {source}}, {"target", {target}}};
}

PoseError pose_error(const Comparison& comparison, const Affine& true_target_from_source) {
  const Pose truth =
      measure_pose(true_target_from_source.inverse(), comparison.inputs.source.image.size(),
                   comparison.inputs.target.image.size(),
                   comparison.alignment.source_mask.centroid(), Convention::object);
  const Pose& found = comparison.measures.object.pose;
  const double turn = std::abs(std::remainder(found.theta - truth.theta, 360));
  return {found.mirrored == truth.mirrored ? turn : 180, std::abs(found.s / truth.s - 1),
          std::hypot(found.tx - truth.tx, found.ty - truth.ty)};
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

}  // namespace ads::test
