#pragma once

#include <vector>

#include "core/geometry/affine.h"

namespace ads {

// The same places on one object, in the same order.
using Configuration = std::vector<Point>;

// Procrustes analysis of configurations whose points each stand for a share of the object's area.
class Procrustes {
 public:
  // Only the ratios of the weights matter. Some may be 0, but not all.
  explicit Procrustes(std::vector<double> weights);

  const std::vector<double>& weights() const { return weights_; }  // They sum to 1.

  // Twice the RMS distance from the centroid: the length that d and d_full are shares of.
  double size(const Configuration& points) const;

  // The similarity that superimposed() applies.
  Affine similarity(const Configuration& points, const Configuration& onto, bool mirrored) const;
  // `points`, scaled, turned and shifted to lie nearest to `onto`, after mirroring if so asked.
  Configuration superimposed(const Configuration& points, const Configuration& onto,
                             bool mirrored = false) const;

  // The mean shape, with the place, turn and size of `frame`. Superimposes `shapes` on it.
  Configuration mean(std::vector<Configuration>& shapes, const Configuration& frame) const;

  // d_full between two superimposed shapes, given their size.
  double distance(const Configuration& a, const Configuration& b, double size) const;

 private:
  Point centroid(const Configuration& points) const;

  std::vector<double> weights_;
};

constexpr int kMostComponents = 10;

struct ShapeComponent {
  Configuration moves;   // Of each point, for one standard deviation.
  double deviation = 0;  // Of the scores.
  double share = 0;      // Of all the variance.
  double offset = 0;     // Is taken from each score, so that their mean is 0.
};

// Up to `most` principal components of shapes that are superimposed on their `mean`, the largest
// first. Each one's sign is that which makes its largest loading positive.
std::vector<ShapeComponent> principal_components(const Procrustes& procrustes,
                                                 const std::vector<Configuration>& shapes,
                                                 const Configuration& mean, int most);

// The RMS move of such a shape along a component, as a share of the object's size.
double score_on(const ShapeComponent& component, const Procrustes& procrustes,
                const Configuration& shape, const Configuration& mean);

}  // namespace ads
