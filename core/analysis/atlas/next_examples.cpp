#include "core/analysis/atlas/next_examples.h"

#include "core/base/sampling.h"

namespace ads {

std::vector<size_t> next_examples(const ShapeCollection& collection,
                                  const PropagatedLandmarks& landmarks) {
  constexpr size_t kSuggested = 3;
  constexpr size_t kMostConsidered = 400;
  const std::vector<Specimen>& specimens = collection.specimens;
  std::vector<size_t> examples;
  std::vector<size_t> others;
  for (const size_t i : collection.members()) {
    const bool labelled =
        std::ranges::count(landmarks.by_specimen[i], PlacedLandmark::Origin::carried,
                           &PlacedLandmark::origin) == 0;
    (labelled ? examples : others).push_back(i);
  }
  struct Waiting {
    size_t index;
    double doubt = 0;
    double distance = 0;  // From the nearest example.
  };
  const auto distance = [&](size_t a, size_t b) {
    return score_distance(specimens[a], specimens[b]);
  };
  std::vector<Waiting> waiting;
  for (const size_t i : evenly_spaced(others, kMostConsidered)) {
    Waiting& one = waiting.emplace_back(Waiting{i, 0, 1});
    for (const PlacedLandmark& landmark : landmarks.by_specimen[i])
      one.doubt += 1 - landmark.confidence;
    for (const size_t example : evenly_spaced(examples, kMostConsidered))
      one.distance = std::min(one.distance, distance(i, example));
  }
  const auto gain = [&](const Waiting& candidate) {
    double sum = 0;
    for (const Waiting& one : waiting) {
      if (one.index != candidate.index)
        sum += one.doubt * std::max(0.0, one.distance - distance(one.index, candidate.index));
    }
    return std::pair(!collection.is_outlier(specimens[candidate.index]), sum);
  };
  std::vector<size_t> chosen;
  while (chosen.size() < kSuggested && !waiting.empty()) {
    const auto best = std::ranges::max_element(waiting, {}, gain);
    chosen.push_back(best->index);
    waiting.erase(best);
    for (Waiting& one : waiting)
      one.distance = std::min(one.distance, distance(one.index, chosen.back()));
  }
  return chosen;
}

}  // namespace ads
