#pragma once

#include <functional>

#include <QString>

namespace ads {

struct TeapotSet {
  int pairs = 1000;
  int seed = 1;
  int component = 1;  // The one along which shapes differ.
};

// Renders the pairs and their source masks into `folder`, and then writes pairs.csv with the true
// differences. A smaller set is the start of a larger one with the same seed. Returns the list.
QString write_teapot_set(const QString& folder, const TeapotSet& set,
                         const std::function<void(int done)>& progress = {});

}  // namespace ads
