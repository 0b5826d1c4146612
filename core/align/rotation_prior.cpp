#include "core/align/rotation_prior.h"

#include <algorithm>
#include <cmath>

namespace ads {

RotationPrior::RotationPrior(const BySide<ObjectView>& views, double upright_odds) : chances_() {
  for (const Side side : kSides) {
    const cv::Mat1f& logits = views[side].features->rotation_logits;
    const cv::Mat1f shares(views[side].shares + kBackgroundInRotation);
    cv::Mat1d odds(1, kQuarterTurns, chances_[side].data());
    odds = 1;
    if (!logits.empty())
      cv::exp(cv::Mat1d(cv::Mat1f(shares.t() * logits / cv::sum(shares)[0])), odds);
    odds(0) *= upright_odds;
    odds /= cv::sum(odds)[0];
  }
}

std::array<RotationPrior::Turn, kQuarterTurns> RotationPrior::turns() const {
  std::array<Turn, kQuarterTurns> turns{};
  for (int apart = 0; Turn & turn : turns) {
    double most = -1;
    for (int i = 0; i < kQuarterTurns; ++i) {
      const int j = (i + apart) % kQuarterTurns;
      const double chance = chances_.source.at(i) * chances_.target.at(j);
      turn.chance += chance;
      if (chance > most) turn.quarters = {i, j};
      most = std::max(most, chance);
    }
    ++apart;
  }
  std::ranges::stable_sort(turns, std::greater(), &Turn::chance);
  return turns;
}

double RotationPrior::chance_of(const Affine& source_from_target) const {
  // Of a von Mises distribution about each quarter, which is then a twentieth at the next.
  constexpr double kConcentration = 3;
  const auto up = [](int quarters) { return rotation(90 * quarters)({0, -1}); };
  double sum = 0;
  for (int j = 0; j < kQuarterTurns; ++j) {
    const Point carried = source_from_target.linear * up(j);
    for (int i = 0; i < kQuarterTurns; ++i) {
      sum += chances_.source.at(i) * chances_.target.at(j) *
             std::exp(kConcentration * (carried.dot(up(i)) / cv::norm(carried) - 1));
    }
  }
  return sum;
}

}  // namespace ads
