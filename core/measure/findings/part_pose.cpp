#include "core/measure/findings/part_pose.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ads {
namespace {

// Sums over the part's matches, along and across its axis and from its joint.
struct PartMoments {
  cv::Matx22d before;  // Of where the source has each point, times itself.
  cv::Matx22d moved;   // Of where the target has it, times that.
  double after = 0;    // Of that place's squared length.
  Point shift;
  double count = 0;

  double error_of(const cv::Matx22d& m) const {
    return after - 2 * m.dot(moved) + (m * before).dot(m);
  }
};

}  // namespace

std::optional<FittedPart> fit_part(const ObjectPart& part, const std::vector<Match>& matches) {
  constexpr size_t kLeastMatches = 8;
  std::vector<Match> own;
  std::vector<Match> rest;
  for (const Match& match : matches) (part.contains(match.in_source) ? own : rest).push_back(match);
  if (own.size() < kLeastMatches || rest.size() < 2 * kLeastMatches) return std::nullopt;
  const std::optional<Affine> source_from_target = fit_affine(rest);
  if (!source_from_target || source_from_target->determinant() < 0.1) return std::nullopt;
  const Affine target_from_source = source_from_target->inverse();

  FittedPart fit{.part = part,
                 .share = static_cast<double>(own.size()) / static_cast<double>(matches.size())};
  for (const Match& match : rest) {
    const Point miss = target_from_source(match.in_source) - match.in_target;
    fit.rest_error += miss.dot(miss);
  }
  const Point joint = target_from_source(part.joint);
  fit.axis = target_from_source(part.middle) - joint;
  fit.axis /= cv::norm(fit.axis) + 1e-9;
  const cv::Matx22d onto_axis(fit.axis.x, fit.axis.y, -fit.axis.y, fit.axis.x);
  PartMoments sums;
  for (const Match& match : own) {
    const Point was = target_from_source(match.in_source);
    const cv::Vec2d from = onto_axis * (was - joint);
    const cv::Vec2d to = onto_axis * (match.in_target - joint);
    sums.before += from * from.t();
    sums.moved += to * from.t();
    sums.after += to.dot(to);
    sums.shift += match.in_target - was;
    ++sums.count;
  }

  const cv::Matx22d& m = sums.moved;
  PartChange& change = fit.change;
  change.scale = std::hypot(cv::trace(m), m(1, 0) - m(0, 1)) / cv::trace(sums.before);
  change.turn = std::atan2(m(1, 0) - m(0, 1), cv::trace(m)) * 180 / CV_PI;
  change.length = m(0, 0) / (sums.before(0, 0) + 1e-9);
  change.width = m(1, 1) / (sums.before(1, 1) + 1e-9);
  change.shift = sums.shift / sums.count;
  fit.departure = sums.error_of(cv::Matx22d::eye());
  // A shift has two degrees of freedom to the others' one, and only a limb can slide.
  constexpr double kShiftHandicap = 1.5;
  const std::array moves{scaling(change.scale, change.scale), rotation(change.turn),
                         scaling(change.length, 1), scaling(1, change.width),
                         translation(onto_axis * change.shift)};
  std::array<double, moves.size()> errors{};
  std::ranges::transform(moves, errors.begin(),
                         [&](const Affine& move) { return sums.error_of(move.linear); });
  errors.back() =
      part.limb.empty()
          ? HUGE_VAL
          : kShiftHandicap * (fit.departure - sums.count * change.shift.dot(change.shift));
  const auto least = std::ranges::min_element(errors);
  fit.move = static_cast<PartMove>(least - errors.begin());
  fit.part_error = *least;
  const Affine hinged = Affine{onto_axis, {}} * translation(-joint);
  fit.target_from_source = target_from_source;
  fit.move_in_target = hinged.inverse() * moves.at(least - errors.begin()) * hinged;
  return fit;
}

}  // namespace ads
