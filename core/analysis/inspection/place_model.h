#pragma once

#include "core/analysis/inspection/cues.h"
#include "core/analysis/inspection/part_view.h"

// The judge that compares an aligned part with good ones place by place.
namespace ads {

struct PlaceOptions {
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
  // Or of what this share of the part itself stays within, as far as good parts too have differed
  // all over. They do so in a new light, and with one good part nothing else tells what is usual.
  double own_spread = 40;
  double usual_share = 0.7;
  double shift_spread = 3;
  double usual_shift_share = 0.8;  // A warp that strays bends more than the rest of the object.
  double least_shift = 0.012;
  double reach = 0.02;  // A place also gets what its neighbours need.
};

// Sums over the good parts, each held against the others.
struct PlaceSums {
  cv::Mat3f surface_squares;  // By scale.
  cv::Mat2f shifts;
  cv::Mat1f shift_squares;
  double worst_squares = 0;
  cv::Vec2d stretch;
  double count = 0;
};

// What good parts look like in one frame, and how much each place varies among them.
struct PlaceModel {
  cv::Mat1b object;
  std::vector<cv::Mat3b> pictures;
  PlaceSums sums;
  cv::Vec3d most_usual = cv::Vec3d::all(255);  // By scale; see PlaceOptions::own_spread.
};

// How strongly a part stands out from the good ones, on the frame's grid.
struct PlaceScores {
  DifferenceMap differences;  // With the nearest good part as the source.
  // The logarithm of the gain that relighting needed, beyond the exposure of the whole picture.
  cv::Mat1f light;
  cv::Vec2d stretch;  // Beyond the good parts' mean.
  CueValues cues;
  size_t nearest = 0;  // Among the model's pictures.
};

struct LearntPlaces {
  PlaceModel model;
  std::vector<CueValues> left_out;  // Each good part against the others. Empty for one.
};

// `good` is not empty.
LearntPlaces learn_places(const std::vector<PartView>& good, const cv::Mat1b& object,
                          const Progress& progress, const PlaceOptions& options = {});

PlaceScores score_places(const PartView& part, const PlaceModel& model,
                         const PlaceOptions& options = {});

}  // namespace ads
