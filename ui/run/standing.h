#pragma once

#include "ui/run/list_rows.h"

namespace ads {

// Where a pair's measure lies among those of the other rows that the filter keeps.
struct Standing {
  double share = 0;    // Of the others that differ less, with half of those that are level.
  QString brief = {};  // Such as "above 92%".
  QString sentence = {};
};

// A turn or a shift counts by its size, and a scale by its distance from 1. None with too few
// others.
std::optional<Standing> standing_of(const ListRows& rows, size_t row, Measure measure);

}  // namespace ads
