#pragma once

#include "core/formats/pair_list.h"

// PF-PASCAL as its makers ship it: JPEGImages, and Annotations with a MATLAB file for each object.
namespace ads {

// None unless the set is `folder` or lies directly in it. The pairs are those of a list such as
// test_pairs.csv in or beside the set, or for the split "all" those of its parsePascalVOC.mat.
// Without a `split`, it is the first there is of test, val, trn and all. Throws an Error.
std::optional<PairList> read_pascal_folder(const QString& folder, const QString& split);

// Whether the set has annotations for the first image of `list`.
bool lies_in_pascal_set(const PairList& list);

// Gives each row its class's name, and the keypoints and boxes of the set that holds its images.
// Throws an Error that names the annotation.
void add_pascal_truth(PairList& list);

}  // namespace ads
