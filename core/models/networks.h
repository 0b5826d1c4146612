#pragma once

#include "core/nn/module.h"

namespace ads {

// Loads LibTorch on the first call, from any thread. Throws an Error if it cannot.
const NetworkModule& networks();

}  // namespace ads
