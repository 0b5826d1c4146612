#include "core/align/confidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ads {
namespace {

// From `ads_accuracy calibration`. Fit them again when the features or the fit change.
constexpr EvidenceTerms kEvidenceWeights{3.6, 2.3, 4.0, 0.7, -1.0, 0.3, -2.2, -4.8};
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

double good_fit(const Evidence& evidence) {
  const EvidenceTerms terms = terms_of(evidence);
  return logistic(std::inner_product(terms.begin(), terms.end(), kEvidenceWeights.begin(), 0.0));
}

}  // namespace

EvidenceTerms terms_of(const Evidence& e) {
  return {e.kind,
          e.parts,
          e.inliers,
          e.silhouettes,
          std::log(e.anisotropy),
          std::log(e.rotation),
          e.mirrored ? 1.0 : 0.0,
          1};
}

double confidence_from(const Evidence& evidence) {
  return std::max(same_surface(evidence), evidence.pose_chance * good_fit(evidence));
}

std::optional<Doubt> doubt_from(const Evidence& evidence) {
  if (confidence_from(evidence) >= kReliableConfidence) return std::nullopt;
  if (good_fit(evidence) > std::max(kReliableConfidence, evidence.pose_chance))
    return Doubt::ambiguous_pose;
  return evidence.kind < kLeastLikeKind ? Doubt::no_common_object : Doubt::different_viewpoint;
}

}  // namespace ads
