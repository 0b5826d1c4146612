#include "core/align/confidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ads {
namespace {

// From `ads_accuracy calibration`. Fit them again when the features or the fit change.
constexpr EvidenceTerms kEvidenceWeights{2.4, 6.8, 3.2, 1.7, 0.2, -1.1, -7.3};
// A turned pose is the best of several looks, one of which may fit by luck. These log-odds are held
// against a right angle, and twice as many against upside down: the `turn_cost` of PoseOptions, as
// `parts` is weighed. They cannot be fitted with the rest, since those pairs all stand upright.
constexpr double kDoubtOfTurn = 0.75;
// It parts pairs of one Caltech-101 training class from pairs of two.
constexpr double kLeastLikeKind = 0.38;

double logistic(double x) {
  return 1 / (1 + std::exp(-x));
}

// Edges that agree throughout are the same surface, whatever the network makes of it.
double same_surface(const Evidence& evidence) {
  constexpr double kAgreement = 0.75;
  constexpr double kSteepness = 25;
  return logistic(kSteepness * (evidence.edges - kAgreement));
}

}  // namespace

EvidenceTerms terms_of(const Evidence& e) {
  return {e.kind, e.parts, e.inliers, e.silhouettes, e.edges, std::log(e.anisotropy), 1};
}

double confidence_from(const Evidence& evidence) {
  const EvidenceTerms terms = terms_of(evidence);
  const double fitted =
      std::inner_product(terms.begin(), terms.end(), kEvidenceWeights.begin(), 0.0);
  return std::max(same_surface(evidence),
                  logistic(fitted - kDoubtOfTurn * (1 - evidence.uprightness)));
}

std::optional<Doubt> doubt_from(const Evidence& evidence) {
  if (confidence_from(evidence) >= kReliableConfidence) return std::nullopt;
  return evidence.kind < kLeastLikeKind ? Doubt::no_common_object : Doubt::different_viewpoint;
}

}  // namespace ads
