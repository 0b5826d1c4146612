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
  // The share of the matches' weight that agrees with the warp.
  double inliers = 0;
  double silhouettes = 0;  // Their IoU, where both images can show them.
  double edges = 0;        // See EdgeTerm.
  double anisotropy = 1;   // Of the pose.
  double rotation = 1;     // See RotationPrior::chance_of().
  bool mirrored = false;
  // The chance that this pose is the right one of those that were fitted.
  double pose_chance = 1;
  double likeness = 0;  // The class tokens' cosine alone, which is highest for one individual.
};

// What the logistic regression behind confidence_from() weighs; the last is its constant.
using EvidenceTerms = std::array<double, 8>;
EvidenceTerms terms_of(const Evidence& evidence);

// An estimate of the chance that the alignment is good; docs/results.md says how it was fitted.
double confidence_from(const Evidence& evidence);

constexpr double kReliableConfidence = 0.5;

// Why that is too low, if it is.
std::optional<Doubt> doubt_from(const Evidence& evidence);

}  // namespace ads
