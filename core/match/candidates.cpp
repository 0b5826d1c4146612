#include "core/match/candidates.h"

#include <cmath>

namespace ads {
namespace {

Match match_from(Side side, Point own, Point partner, double weight) {
  return side == Side::source ? Match{partner, own, weight} : Match{own, partner, weight};
}

}  // namespace

MatchCandidates MatchCandidates::of(const std::vector<Match>& matches) {
  MatchCandidates candidates;
  for (int i = 0; i < std::ssize(matches); ++i) {
    candidates.places.source.push_back({matches[i].in_source});
    candidates.places.target.push_back({matches[i].in_target});
    candidates.pairings.push_back({{i, i}});
  }
  return candidates;
}

void MatchCandidates::add(const MatchCandidates& more) {
  for (Pairing pairing : more.pairings) {
    for (const Side side : kSides) pairing.places[side] += static_cast<int>(places[side].size());
    pairings.push_back(pairing);
  }
  for (const Side side : kSides)
    places[side].insert(places[side].end(), more.places[side].begin(), more.places[side].end());
}

MatchCandidates MatchCandidates::transformed(const BySide<Affine>& new_from_old) const {
  MatchCandidates result = *this;
  for (const Side side : kSides) {
    for (Place& place : result.places[side]) place.at = new_from_old[side](place.at);
  }
  return result;
}

double MatchCandidates::total_share() const {
  double total = 1e-9;
  for (const Side side : kSides) {
    for (const Place& place : places[side]) total += place.share;
  }
  return total;
}

std::vector<Match> MatchCandidates::nearest() const {
  std::vector<Match> matches;
  for (const Side side : kSides) {
    std::vector<const Pairing*> best(places[side].size());
    for (const Pairing& pairing : pairings) {
      const Pairing*& own = best[pairing.places[side]];
      if (own == nullptr || pairing.odds > own->odds) own = &pairing;
    }
    for (const Pairing* pairing : best) {
      if (pairing == nullptr) continue;
      const Place& place = places[side][pairing->places[side]];
      const Place& partner = places[other(side)][pairing->places[other(side)]];
      matches.push_back(
          match_from(side, place.at, partner.at, place.share * std::sqrt(pairing->odds)));
    }
  }
  return matches;
}

std::vector<Match> MatchCandidates::expected(const Miss& miss, double power) const {
  // The weighted sums of the partners' x and y, and of the weights.
  auto sums = by_side([&](Side side) { return std::vector<cv::Vec3d>(places[side].size()); });
  for (const Pairing& pairing : pairings) {
    const auto at = by_side([&](Side side) { return places[side][pairing.places[side]].at; });
    const double error = miss(at.source, at.target);
    // Student's t with four degrees of freedom: its tails let a fit reach parts that are far off.
    const double spread = 1 + error * error / 4;
    const double weight = pairing.odds / (spread * spread * spread);
    for (const Side side : kSides) {
      sums[side][pairing.places[side]] +=
          weight * cv::Vec3d(at[other(side)].x, at[other(side)].y, 1);
    }
  }
  const double total = total_share();
  std::vector<Match> matches;
  for (const Side side : kSides) {
    for (size_t i = 0; i < places[side].size(); ++i) {
      const cv::Vec3d& sum = sums[side][i];
      const Place& place = places[side][i];
      if (sum[2] <= 0 || place.share < 0.01) continue;
      matches.push_back(match_from(side, place.at, Point(sum[0], sum[1]) / sum[2],
                                   place.share / total * std::pow(sum[2], power)));
    }
  }
  return matches;
}

}  // namespace ads
