#pragma once

#include <array>
#include <optional>
#include <vector>

#include <QString>

#include "core/geometry/affine.h"

namespace ads {

enum class FindingKind { changed, missing, added, moved, colour, shape };

// How many findings a result lists by default, and at most.
constexpr int kListedFindings = 5;
constexpr int kMostFindings = 100;

struct NamedColour {
  cv::Vec3b rgb;
  QString name;  // One of the eleven basic colour terms.

  auto fields() { return std::tie(rgb, name); }
  QString hex() const { return QString::asprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]); }
};

struct ColourChange {
  NamedColour from;
  NamedColour to;

  auto fields() { return std::tie(from, to); }
};

// How a part has changed against the rest of the object. Its length runs away from the rest.
struct PartChange {
  double scale = 1;
  double length = 1;
  double width = 1;
  double turn = 0;   // Degrees, clockwise.
  Point shift = {};  // Of its middle, in the target's pixels.
};

// One way in which the objects differ once pose, viewpoint and light are removed.
struct Finding {
  FindingKind kind = FindingKind::changed;
  cv::Rect box;         // In the target's pixels.
  double area = 0;      // As a share of the object.
  double strength = 0;  // At least 1.
  QString text;         // Such as "A dark mark, upper right".
  cv::Rect source_box = {};
  std::vector<std::vector<Point>> outline = {};  // Polygons in the target's pixels.
  // The same as a clause, such as "it" and "has a dark mark at the upper right".
  QString subject = {};
  QString predicate = {};
  std::optional<ColourChange> colours = {};
  std::optional<PartChange> part = {};

  auto fields() {
    return std::tie(kind, box, area, strength, text, source_box, outline, subject, predicate,
                    colours, part);
  }
};

inline QString kind_name(FindingKind kind) {
  return std::array{"changed", "missing", "added", "moved", "colour", "shape"}.at(
      static_cast<size_t>(kind));
}

}  // namespace ads
