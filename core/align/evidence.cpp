#include "core/align/evidence.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

double logistic(double x) {
  return 1 / (1 + std::exp(-x));
}

// The threshold parts pairs of one Caltech-101 training class from pairs of two.
double same_kind(const Evidence& e) {
  return logistic(14 * (e.likeness.whole - 0.25));
}

// A turn in depth squashes the object one way, or leaves outlines and parts that no smooth warp can
// join.
double same_view(const Evidence& e) {
  return std::min({logistic(10 * (e.silhouettes - e.least_silhouettes)),
                   logistic(14 * (e.likeness.kind - e.least_kind)),
                   logistic(4 * (3 - e.anisotropy))});
}

// Edges that agree throughout are the same surface, whatever the network makes of it.
double same_surface(const Evidence& e) {
  return logistic(25 * (e.edges - 0.75));
}

}  // namespace

double confidence_from(const Evidence& evidence) {
  return std::max(same_surface(evidence), std::min(same_kind(evidence), same_view(evidence)));
}

std::optional<Doubt> doubt_from(const Evidence& evidence) {
  if (confidence_from(evidence) >= 0.5) return std::nullopt;
  return same_kind(evidence) < 0.5 ? Doubt::no_common_object : Doubt::different_viewpoint;
}

}  // namespace ads
