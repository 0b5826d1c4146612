#pragma once

#include "core/measure/appearance/joined_view.h"
#include "core/measure/appearance/light.h"
#include "core/measure/findings/finding.h"
#include "core/measure/viewpoint/seen_from.h"

namespace ads {

struct ViewChange {
  SeenFrom side = SeenFrom::elsewhere;
  double d_shape = 0;  // What it leaves unexplained, in the unit of the `object` convention's `d`.
};

// How two aligned objects differ, with each difference put down to one cause.
struct Account {
  bool same_object = false;
  bool one_surface = false;  // Whether matched grain or print bears that out.
  std::optional<ViewChange> view;
  Light light;  // What there is reason to call light, on the target's pixels.
  double worst = 0;
  std::optional<Finding> worst_place;  // Where that is 1 or more, whatever its cause.
  std::vector<Finding> findings;       // The strongest first.
};

struct AccountBasis {
  Light fitted_light;              // All that light could explain, on the target's pixels.
  std::optional<double> likeness;  // See Evidence.
  bool reliable = true;            // Else nothing is said of the objects.
  int most_findings = kListedFindings;
};

Account account_for(const JoinedPair& pair, const AccountBasis& basis);

}  // namespace ads
