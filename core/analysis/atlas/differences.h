#pragma once

#include "core/analysis/atlas/permutation.h"

namespace ads {

// The tables that say how groups differ, and how the ends of the first components do. Both measure
// mean objects like any pair, and throw Cancelled or an Error.

// The groups that have two reliable specimens or more: the 20 largest, in order.
QStringList comparable_groups(const ShapeCollection& collection);
QByteArray groups_csv(const Runner& runner, const ShapeCollection& collection,
                      const LandmarkShapes& shapes);
QByteArray components_csv(const Runner& runner, const ShapeCollection& collection);

// Such as "Their mean shapes lie 0.021 apart; p = 0.003 in 999 permutations."
QString group_test_text(const std::optional<GroupTest>& test);

}  // namespace ads
