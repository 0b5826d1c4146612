#pragma once

#include <memory>

#include "core/align/engine.h"

namespace ads {

// SIFT and RANSAC, with no model. It suits two photographs of the same textured object.
std::unique_ptr<Engine> make_classical_engine();

}  // namespace ads
