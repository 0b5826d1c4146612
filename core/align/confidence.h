#pragma once

#include <array>
#include <optional>

#include "core/align/doubt.h"

namespace ads {

// What speaks for a warp, measured over the objects once it is fitted.
struct Evidence {
  // The mean of two cosines. That of the objects' mean tokens ignores clutter, and that of the
  // class tokens tells near kinds apart.
  double kind = 0;
  double parts = 0;  // The mean cosine of the patches that the warp lays on each other.
  // The share of the patches, of both images, whose best partner is where the warp puts them.
  double inliers = 0;
  double silhouettes = 0;  // Their IoU, where both images can show them.
  double edges = 0;        // See EdgeCue.
  double anisotropy = 1;   // Of the pose.
  double uprightness = 1;  // Likewise; see uprightness().
  double likeness = 0;     // The class tokens' cosine alone, which is highest for one individual.

  // For choosing between two warps of one pair.
  double merit() const { return parts + 0.5 * (silhouettes + edges); }
};

// What the logistic regression behind confidence_from() weighs; the last is its constant.
using EvidenceTerms = std::array<double, 7>;
EvidenceTerms terms_of(const Evidence& evidence);

// An estimate of the chance that the alignment is good; docs/results.md says how it was fitted.
double confidence_from(const Evidence& evidence);

constexpr double kReliableConfidence = 0.5;

// Why that is too low, if it is.
std::optional<Doubt> doubt_from(const Evidence& evidence);

}  // namespace ads
