#pragma once

#include "core/formats/pair_list.h"

namespace ads {

// PF-WILLOW as its makers ship it: class folders of images, each beside a MATLAB file that holds
// `pts_coord`. The rows are every ordered pair within each class folder, in name order;
// there are none for any other folder.
PairList read_willow_folder(const QString& folder);

}  // namespace ads
