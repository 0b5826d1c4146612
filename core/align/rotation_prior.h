#pragma once

#include <array>

#include "core/segment/object_finder.h"

namespace ads {

// Which way up two objects lie, as far as each picture tells on its own.
class RotationPrior {
 public:
  // The views are not turned. Before the rotation head is heard, an upright picture is
  // `upright_odds` times as likely as each of its quarter turns.
  RotationPrior(const BySide<ObjectView>& views, double upright_odds);

  struct Turn {
    BySide<int> quarters;  // By which each object likeliest lies turned clockwise,
    double chance = 0;     // and the chance of that difference between the two.
  };
  // One for each difference, the likeliest first.
  std::array<Turn, kQuarterTurns> turns() const;

  // How likely the pose is to take the one's up to the other's; 1 at most.
  double chance_of(const Affine& source_from_target) const;

 private:
  BySide<std::array<double, kQuarterTurns>> chances_;
};

}  // namespace ads
