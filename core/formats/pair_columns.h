#pragma once

#include <array>
#include <optional>

#include "core/base/side.h"
#include "core/formats/csv.h"

namespace ads {

// Which column of a pair list holds what. An absent one is -1.
struct PairColumns {
  int source = -1;
  int target = -1;
  int source_mask = -1;
  int target_mask = -1;
  BySide<int> boxes{-1, -1};
  BySide<int> points{-1, -1};
  int category = -1;
  int flip = -1;
  int true_source_box = -1;
  int true_target_box = -1;
  std::vector<int> true_differences;  // Empty, or as kTrueMeasures.

  // The source's x and y, then the target's: one column of `;`-separated values each, or a
  // numbered column for every point.
  std::array<std::vector<int>, 4> coordinates;
  bool numbered = false;

  // Those with a heading that means nothing here, and those that choose the object: with them, a
  // table of results can be computed again.
  std::vector<int> others;
  bool of_results = false;

  CsvRecord header;
  QString fault;  // Why the header cannot be used, or empty.

  bool has_points() const { return !coordinates[0].empty(); }
};

// None unless `record` names a source and a target column. Case, spaces and underscores are free.
std::optional<PairColumns> columns_from_header(const CsvRecord& record);

bool same_headings(const CsvRecord& a, const CsvRecord& b);

}  // namespace ads
