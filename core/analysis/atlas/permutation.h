#pragma once

#include "core/analysis/atlas/landmark_shapes.h"

namespace ads {

constexpr int kPermutations = 999;

// Whether two groups' mean shapes differ by more than chance.
struct GroupTest {
  double distance = 0;  // The RMS distance between the means' points, as a share of the size.
  // The share of random regroupings, with the real one, whose means lie at least as far apart.
  double p = 1;
};

// Of superimposed shapes. There is none unless each group has two. It is seeded, so it repeats.
std::optional<GroupTest> permutation_test(const Procrustes& procrustes,
                                          const BySide<std::vector<Configuration>>& groups);

// On the points over the whole object, and on the landmarks.
std::optional<GroupTest> test_groups(const ShapeCollection& collection,
                                     const BySide<QString>& groups);
std::optional<GroupTest> test_groups(const ShapeCollection& collection,
                                     const LandmarkShapes& shapes, const BySide<QString>& groups);

}  // namespace ads
