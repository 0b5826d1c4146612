#pragma once

#include "ui/run/list_rows.h"

namespace ads {

// The table's first columns, whatever the run.
enum FixedColumn { kNumberColumn, kPicturesColumn, kMarkColumn, kFirstOfAnalysis };

// The target's name, in the order in which people count: 9 before 10.
RowColumn name_column(const ListRows& rows);

// Every column of `rows`, which they read for as long as they are used. Those of an analysis follow
// the fixed ones.
RowColumns columns_of(const ListRows& rows, const RowColumns& of_analysis);

}  // namespace ads
