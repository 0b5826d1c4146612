#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/features/crop.h"

// The judge that needs no alignment. A patch is anomalous by the geometric mean of two distances of
// its DINOv2 token: to the nearest in any good part, as in AnomalyDINO (Damm et al., 2024), and the
// squared Mahalanobis distance from one Gaussian over them all (Rippel et al., 2020).
namespace ads {

// How many patches a part's picture is cut into.
constexpr int kInspectedPatches = 784;

struct PartPatches {
  Crop crop;
  cv::Mat1f tokens;  // A row of unit length for each patch. Empty without a network.
  cv::Mat1b judged;  // These are on the crop's grid.
  cv::Mat1b on_object;
  cv::Mat1f weights;
};

struct PatchModel {
  // The judged tokens of some of the good parts, and which parts those are.
  std::vector<cv::Mat1f> bank;
  std::vector<size_t> bank_parts;
  cv::Mat1f mean;
  cv::Mat1f precision;  // The inverse of the covariance.
  // The weight of patches off the object. It is below 1 where they vary more than the object's do.
  double surroundings = 1;

  bool empty() const { return bank.empty(); }
};

struct PatchScores {
  cv::Mat1f map;       // On the crop's grid, and nowhere above `value`.
  double value = 0;    // The mean of the most anomalous hundredth.
  size_t nearest = 0;  // The good part whose patches are most like these.
};

struct LearntPatches {
  PatchModel model;
  std::vector<double> left_out;  // Each good part's value against the others. Empty for one.
};

// Each of `good` has tokens and a judged patch.
LearntPatches learn_patches(const std::vector<PartPatches>& good, const Progress& progress);

PatchScores score_patches(const PartPatches& part, const PatchModel& model);

}  // namespace ads
