#pragma once

#include <QWidget>

#include "core/analysis/inspection/learning.h"

namespace ads {

// Lets the user draw what is judged and what is ignored on the reference's exemplar, starting from
// the regions that it has. None if it is cancelled.
std::optional<Regions> ask_for_regions(QWidget& window, const Reference& reference);

}  // namespace ads
