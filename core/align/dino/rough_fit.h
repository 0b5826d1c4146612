#pragma once

#include <span>

#include "core/align/confidence.h"
#include "core/align/descriptor_view.h"
#include "core/geometry/warp.h"

namespace ads {

// A rough warp is smooth enough to be sampled this sparsely; see source_points().
constexpr int kRoughStep = 4;

struct RoughFit {
  size_t view = 0;          // Which of the source's served.
  Warp source_from_target;  // Between the pictures of that view and of the target.
  Evidence evidence;
  double cost = 0;
};

// The fits among which fit_pair() would roughly choose, the least cost first, in a small part of
// the time and without the network. The source comes as Views::all_round, which spares the target
// a second view.
std::vector<RoughFit> rough_fits(std::span<const DescriptorView> source,
                                 const DescriptorView& target);

}  // namespace ads
