#pragma once

#include <array>
#include <vector>

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

enum class FindingKind { changed, missing, added, moved };

// A place where the objects differ once pose and light are removed.
struct Finding {
  FindingKind kind = FindingKind::changed;
  cv::Rect box;         // In the target's pixels.
  double area = 0;      // As a share of the object.
  double strength = 0;  // At least 1.
  QString text;         // Such as "A dark mark, upper right".
};

struct Differences {
  double worst = 0;               // The greatest strength, even below 1.
  std::vector<Finding> findings;  // The strongest first.
};

inline QString kind_name(FindingKind kind) {
  return std::array{"changed", "missing", "added", "moved"}.at(static_cast<size_t>(kind));
}

}  // namespace ads
