#pragma once

#include "core/analysis/inspection/examination.h"
#include "core/analysis/inspection/judgement.h"

// Where an examined part departs from the good ones, as a map and as findings.
namespace ads {

// The index of the good part that is most like it.
size_t nearest_good_part(const Examination& made, const Reference& reference);

PartPictures pictures_of(const Examination& made, const Reference& reference, double limit);

// Those that exceed the limit, the strongest first. There is one at least if the part does.
std::vector<Finding> findings_of(const Examination& made, const Reference& reference, double limit);

}  // namespace ads
