#pragma once

#include "core/teapot/render.h"

namespace ads {

// The pair in resources/samples: two teapots that differ in pose, shape and glaze.
Rendering sample_source();
Rendering sample_target();

}  // namespace ads
