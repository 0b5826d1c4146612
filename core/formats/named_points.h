#pragma once

#include "core/formats/tps_file.h"

namespace ads {

// One specimen of a file that names its landmarks, so that it may leave some out, or give them in
// any order. y counts down from the top.
struct NamedPoints {
  TpsRecord record;  // Without any points.
  std::vector<std::pair<QString, Point>> landmarks = {};
  std::vector<std::pair<QString, std::vector<Point>>> curves = {};  // All of one length.
  bool counted = false;  // Its names only count the rows, so none may be left out.
};

// Records that each have all the landmarks and curves, with NaN for those that a specimen lacks.
// They are in the order in which their names first appear, or by number if all names are numbers.
// Throws an Error if a specimen has a name twice, or lacks a point that only its row would name.
std::vector<TpsRecord> matched_by_name(const std::vector<NamedPoints>& specimens);

}  // namespace ads
