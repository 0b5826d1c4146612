#pragma once

#include <optional>

namespace ads {

constexpr int kFewestGridCells = 4;
constexpr int kMostGridCells = 48;

// What is drawn over the pictures, on screen and in figures.
struct Overlays {
  bool grid = true;
  bool outline = true;  // The target object's, over Align and Deform.
  bool mask = false;
  bool keypoints = false;
  bool displacement = false;  // Deform shows how far each part moved.
  int grid_cells = 12;        // Along the source's longer side.
  // The top of the colour bar. Without one, each pair gets the range that suits it.
  std::optional<double> heatmap_range = {};
  bool findings = true;
  bool match_light = false;  // Subtract shows what is left once the light is matched.
  bool arrows = false;       // On Deform, from where Align left each place to where it belongs.
  bool growth = false;       // Deform shows what grew and shrank. It outranks `displacement`.

  bool operator==(const Overlays&) const = default;
};

}  // namespace ads
