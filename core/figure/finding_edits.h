#pragma once

#include <memory>

#include "core/measure/comparison.h"

namespace ads {

// What the user has made of one finding. Findings are measured anew whenever a pair is opened, so
// it holds for the one of that kind and those colours whose box overlaps its own by half or more.
struct FindingEdit {
  FindingKind kind = FindingKind::changed;
  cv::Rect box = {};
  QString colours = {};  // Such as "red to yellow"; empty for other kinds.

  bool dismissed = false;
  bool in_figures = true;
  QString text = {};  // In place of the finding's own.
  QString part = {};  // The name of its place.
  int rank = 0;       // Its place in the user's order, from 1. Those without one follow.

  bool operator==(const FindingEdit&) const = default;
  bool is_blank() const { return *this == FindingEdit{kind, box, colours}; }
};

using FindingEdits = std::vector<FindingEdit>;

// One that changes nothing, where the finding has none.
FindingEdit edit_of(const FindingEdits& edits, const Finding& finding);
// `edits` with the finding's own replaced by `edit`.
FindingEdits with_edit(FindingEdits edits, const Finding& finding, const FindingEdit& edit);
// `edits` with ranks that put the findings in this order.
FindingEdits with_order(FindingEdits edits, const std::vector<Finding>& findings);

// With its findings as the user would have them. No measure changes.
std::shared_ptr<const Comparison> edited(std::shared_ptr<const Comparison> comparison,
                                         const FindingEdits& edits);

}  // namespace ads
