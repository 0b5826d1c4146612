#include "core/evaluate/reliability.h"

#include <algorithm>
#include <cmath>

namespace ads {

void Tally::add(bool counts) {
  some += counts ? 1 : 0;
  ++of;
}

std::optional<double> Tally::share() const {
  if (of == 0) return std::nullopt;
  return static_cast<double>(some) / of;
}

Reliability reliability_of(const PairResults& results, PckLength length) {
  constexpr int kBins = 10;
  Reliability found;
  found.curve.resize(kBins);
  int pairs = 0;
  for (const std::optional<PairResult>& result : results) {
    if (!result || !result->keypoints) continue;
    const double pck = result->keypoints->pck(Stage::deformed, 0.1, length);
    if (result->reliable) found.wrong_among_reliable.add(pck < kWrongBelowPck);
    if (pck >= kRightFromPck) found.reliable_among_right.add(result->reliable);
    ConfidenceBin& bin = found.curve[std::clamp(cvFloor(result->confidence * kBins), 0, kBins - 1)];
    bin.good.add(pck >= kGoodFromPck);
    bin.mean_confidence += (result->confidence - bin.mean_confidence) / bin.good.of;
    ++pairs;
  }
  std::erase_if(found.curve, [](const ConfidenceBin& bin) { return bin.good.of == 0; });
  for (const ConfidenceBin& bin : found.curve) {
    const double gap = std::abs(*bin.good.share() - bin.mean_confidence);
    found.calibration_error = found.calibration_error.value_or(0) + gap * bin.good.of / pairs;
  }
  return found;
}

}  // namespace ads
