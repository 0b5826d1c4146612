#pragma once

#include "core/analysis/inspection/reference.h"
#include "core/run/runner.h"

namespace ads {

constexpr size_t kMostGoodParts = 200;

// What is judged and what never is. Either mask may be empty.
struct Regions {
  ImageSpec drawn_on = {};  // A good part, which then is the one that all are aligned to.
  MaskSpec region = {};
  MaskSpec ignored = {};

  bool empty() const { return region.empty() && ignored.empty(); }
};

struct NamedImage {
  QString name;  // As the reference will call it.
  ImageSpec image;
};

// Copies count once, and parts that stand out from the others are left out; the reference's
// warnings name both. Throws Cancelled, or an Error if no good part can be used.
Reference learn_reference(const Runner& runner, std::vector<NamedImage> good,
                          const Regions& regions, const Method& method);

}  // namespace ads
