#include "core/measure/similarity.h"

#include <cmath>
#include <numbers>

namespace ads {

std::optional<Affine> nearest_similarity(const std::vector<Match>& matches, bool mirrored) {
  const Affine flip = scaling(mirrored ? -1 : 1, 1);
  const auto count = static_cast<double>(matches.size());
  Point source_mean;
  Point target_mean;
  for (const Match& match : matches) {
    source_mean += match.in_source / count;
    target_mean += match.in_target / count;
  }
  double along = 0;
  double across = 0;
  double spread = 0;
  for (const Match& match : matches) {
    const Point from = flip(match.in_source - source_mean);
    const Point to = match.in_target - target_mean;
    along += from.dot(to);
    across += from.cross(to);
    spread += from.dot(from);
  }
  if (spread < 1e-9 || std::hypot(along, across) < 1e-9) return std::nullopt;
  const Affine scaled_turn{cv::Matx22d(along, -across, across, along) / spread, {}};
  return translation(target_mean) * scaled_turn * flip * translation(-source_mean);
}

double turn_of(const Affine& transform) {
  const cv::Matx22d m = transform.linear * scaling(transform.determinant() < 0 ? -1 : 1, 1).linear;
  return std::atan2(m(1, 0) - m(0, 1), m(0, 0) + m(1, 1)) * 180 / std::numbers::pi;
}

}  // namespace ads
