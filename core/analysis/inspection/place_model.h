#pragma once

#include <tuple>

#include "core/analysis/inspection/part_view.h"

namespace ads {

struct ReferenceOptions {
  // A part is held against this many of the good ones that look most like it, so that the good
  // ones may be of several varieties.
  int neighbours = 4;
  LightOptions light = {.cells_across = 32, .most_shadow = 1};
  // The good parts say what is usual. Learnt from the part itself, a gross fault would excuse
  // itself.
  DifferenceOptions differences = {.fine = {.least = 10, .noise = 0},
                                   .coarse = {.least = 5, .noise = 0, .most = 40}};
  // What a place is allowed, in multiples of how much it varies among the good parts, on top of
  // what two photographs of one part are. Lengths are shares of the object's size.
  double surface_spread = 3;
  // And of how much the whole object does at that scale, since a glint may fall anywhere.
  double overall_spread = 10;
  double shift_spread = 3;
  double least_shift = 0.012;
  double reach = 0.02;  // A place also gets what its neighbours need.
};

// How strongly a part stands out from the good ones. 1 is about the least that two photographs of
// one part would show as a finding.
struct AnomalyScore {
  DifferenceMap differences;  // On the reference's grid, with the nearest good part as the source.
  double detail = 0;  // Its `worst` against the template, at full resolution, over the good parts'.
  double score = 0;   // The greatest of all that.
};

// What good parts look like in one frame, and how much each place varies among them.
struct Reference {
  std::vector<cv::Mat3b> pictures;
  cv::Mat1b object;
  cv::Mat3f surface_squares;  // By scale. Summed over the good parts, each held against the others.
  cv::Mat2f shift_sum;
  cv::Mat1f shift_squares;
  double worst_squares = 0;
  std::vector<double> good_scores;  // Each with itself left out. Empty for a single good part.

  auto fields() {
    return std::tie(pictures, object, surface_squares, shift_sum, shift_squares, worst_squares,
                    good_scores);
  }
};

// `good` is not empty.
Reference learn_reference(const std::vector<PartView>& good, const cv::Mat1b& object,
                          const Progress& progress, const ReferenceOptions& options = {});

AnomalyScore anomaly_score(const PartView& part, const Reference& reference,
                           const ReferenceOptions& options = {});

struct ScoreLimit {
  double most = 1;
  double false_alarms =
      0;  // What the good parts can vouch for: the rate asked for, or a higher one.
};

// A further good part exceeds the k-th highest of n good scores with a chance of k / (n + 1).
ScoreLimit limit_for(std::vector<double> good_scores, double false_alarms);

}  // namespace ads
