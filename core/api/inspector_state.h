#pragma once

#include <ads/ads.h>

#include "core/analysis/inspection/setup.h"

namespace ads {

struct Comparer::Inspector::State {
  State(std::shared_ptr<Engine> shared, const Setup& setup, const Method& method,
        Convention of_measures);

  std::shared_ptr<Engine> engine;
  Convention convention;
  Pipeline pipeline;
  Runner runner;
  ads::Inspector inspector;
};

}  // namespace ads
