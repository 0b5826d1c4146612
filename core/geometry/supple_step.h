#pragma once

#include "core/geometry/lattice_field.h"

namespace ads {

// Unlike Stiffness, it lets a cell stretch, shear and turn without limit, and guards only its area.
// Areas are shares of a cell's own, under the identity plus the field.
struct Suppleness {
  double bending = 0.006;  // As in Stiffness.
  // Below this area a cell pushes back, by the square of the lack times `pushing`. Up to
  // `wary_area` it resists any change, so that it is not overrun in one step.
  double easy_area = 0.15;
  double wary_area = 0.5;
  double pushing = 0.012;    // For each unit of the lattice's area.
  double least_area = 0.04;  // No step takes a cell below it.
  double damping = 0.01;     // The cost of moving every node by one unit.
};

// One Gauss-Newton step towards the constraints. It folds no cell: where it would, it is shortened
// for that cell's nodes alone.
LatticeField supple_step(const LatticeField& field, const std::vector<Constraint>& constraints,
                         const Suppleness& suppleness);

}  // namespace ads
