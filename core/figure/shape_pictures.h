#pragma once

#include <QImage>

#include "core/analysis/atlas/mean_object.h"

namespace ads {

// The object against a faded backdrop, outlined, with the outline of `mean` as a dashed line.
QImage picture_against_mean(const MeanObject& object, const MeanObject& mean);

}  // namespace ads
