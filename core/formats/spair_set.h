#pragma once

#include "core/formats/pair_list.h"

// SPair-71k as its makers ship it. A layout file names the pairs of one split.
namespace ads {

// The layout file of `split` in the set that is `folder` or lies directly in it; empty if there is
// no set. A split is "val" or "small/val". What it leaves open is the first there is of test, val
// and trn, and of large and small. Throws an Error if the set lacks that split.
QString find_spair_layout(const QString& folder, const QString& split);

bool is_spair_layout(const QString& path);

// The set is `root`, or else the folder above `layout` that holds its annotations.
PairList read_spair_layout(const QString& layout, const QString& root);

}  // namespace ads
