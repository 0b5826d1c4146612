#include "core/analysis/atlas/consensus.h"

#include <ranges>

namespace ads {
namespace {

// A link weighs 1.
constexpr double kTemplateWeight = 0.3;
constexpr double kAnchorWeight = 2;
// An anchor this far from the usual place counts half. It is a share of the object's size.
constexpr double kAnchorReach = 0.07;

// Their geometric median. People correct what is worst aligned, so a correction alone does not
// outvote an example.
Point usual_place(const std::vector<Anchor>& anchors, double size) {
  constexpr int kRounds = 12;
  Point place;
  for (int round = 0; round < kRounds; ++round) {
    Point sum;
    double total = 0;
    for (const Anchor& anchor : anchors) {
      const double distance = round == 0 ? 0 : cv::norm(anchor.place - place);
      const double weight = (anchor.corrected ? 0.6 : 1) / (distance + 0.01 * size);
      sum += weight * anchor.place;
      total += weight;
    }
    place = sum / total;
  }
  return place;
}

// The normal equations of the places. The links form trees, so they are solved from the leaves in
// and back out. The third channel follows the template's own place, which is one more unknown.
std::vector<Point> solved_places(std::vector<double> diagonal, std::vector<cv::Vec3d> right,
                                 const NeighbourLinks& links) {
  for (const NeighbourLink& link : links | std::views::reverse) {
    diagonal[link.from] -= 1 / diagonal[link.to];
    right[link.from] += right[link.to] / diagonal[link.to];
  }
  for (size_t i = 0; i < right.size(); ++i) right[i] /= diagonal[i];
  for (const NeighbourLink& link : links) right[link.to] += right[link.from] / diagonal[link.to];
  const cv::Scalar mean = cv::mean(right);
  const Point on_template = Point(mean[0], mean[1]) / (1 - mean[2]);
  std::vector<Point> places(right.size());
  std::ranges::transform(right, places.begin(), [&](const cv::Vec3d& one) {
    return Point(one[0], one[1]) + one[2] * on_template;
  });
  return places;
}

}  // namespace

std::vector<Point> consensus_places(const std::vector<Anchor>& anchors, const NeighbourLinks& links,
                                    size_t count, double size) {
  // A link's shift depends on the place, so it is looked up again where that has moved.
  constexpr int kRounds = 3;
  const Point usual = usual_place(anchors, size);
  std::vector<Point> places(count, usual);
  for (int round = 0; round < kRounds; ++round) {
    std::vector<double> diagonal(count, kTemplateWeight);
    std::vector<cv::Vec3d> right(count, {0, 0, kTemplateWeight});
    const auto add = [&](size_t i, double weight, Point pull) {
      diagonal[i] += weight;
      right[i] += cv::Vec3d(pull.x, pull.y, 0);
    };
    for (const auto& [from, to, shift] : links) {
      add(from, 1, -shift(places[from]));
      add(to, 1, shift(places[from]));
    }
    for (const Anchor& anchor : anchors) {
      const double off = cv::norm(anchor.place - usual) / (kAnchorReach * size);
      const double weight = kAnchorWeight / (1 + std::pow(off, anchor.corrected ? 4 : 2));
      add(anchor.specimen, weight, weight * anchor.place);
    }
    places = solved_places(diagonal, right, links);
  }
  return places;
}

}  // namespace ads
