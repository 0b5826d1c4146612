#pragma once

#include "core/run/pair_result.h"

// Reads the table of results_csv.h back. Such a table is a list too, whose numbers come as the
// list's other columns.
namespace ads {

struct ResultsTable {
  PairResults results = {};  // Empty for any other list.
  Convention convention = Convention::object;
  QStringList score_headings = {};  // Of PairResult::table_scores.
};

// Takes the columns of results out of `list`. Throws an Error that names the row and the cell.
ResultsTable take_results(PairList& list);
// The same without reading them, for a run that makes new ones.
void drop_results(PairList& list);

}  // namespace ads
