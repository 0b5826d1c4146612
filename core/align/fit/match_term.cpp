#include "core/align/fit/match_term.h"

namespace ads {

TermValue match_term(const std::vector<Match>& matches, const HalfwayFrame& frame,
                     const LatticeField& field, double reach) {
  const auto frame_from =
      by_side([&](Side side) { return frame.image_from_frame[side].inverse(); });
  TermValue value;
  value.constraints.reserve(matches.size());
  for (const Match& match : matches) {
    Constraint joint =
        joining(frame_from.source(match.in_source), frame_from.target(match.in_target), {});
    // The field moves both points.
    const Point miss = (field(joint.at) - joint.shift) * (2 / reach);
    value.cost -= match.weight * (1 - robust_cost(miss.dot(miss)));
    joint.precision =
        cv::Matx22d::eye() * (match.weight * robust_weight(miss.dot(miss)) * 4 / (reach * reach));
    value.constraints.push_back(joint);
  }
  return value;
}

}  // namespace ads
