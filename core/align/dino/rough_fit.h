#pragma once

#include <span>

#include "core/align/confidence.h"
#include "core/align/study_view.h"
#include "core/geometry/warp.h"

namespace ads {

struct RoughFit {
  size_t look = 0;          // Which of the source's served.
  Warp source_from_target;  // Between the pictures of that look and of the target.
  Evidence evidence;
};

// What fit_pair() would roughly give, in a small part of the time and without the network. The
// source comes as Looks::all_round, which spares the target a second look.
std::optional<RoughFit> rough_fit(std::span<const StudyView> source, const StudyView& target);

}  // namespace ads
