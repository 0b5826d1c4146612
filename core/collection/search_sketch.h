#pragma once

#include "core/align/engine.h"
#include "core/collection/search.h"

namespace ads {

// A few kilobytes on an image's object, from which its differences from another can be guessed.
struct Sketch {
  cv::Mat1f kind = {};  // See Description.
  cv::Size size = {};
  // A thumbnail frames the object by its moments, which takes out all of a pose but its turn.
  Affine image_from_thumbnail = {};
  // Red, green and blue; how far they vary within the cell; and the share of it that is object.
  cv::Mat thumbnail = {};

  auto fields() { return std::tie(kind, size, image_from_thumbnail, thumbnail); }
};

// A `mask` stands in for the object that the engine sees. None for an engine without a network.
std::optional<Sketch> sketch_of(Engine& engine, const Image& image, const Mask* mask = nullptr);

// Tells how near the top of a search each target is likely to come.
class SketchMatcher {
 public:
  SketchMatcher(Sketch query, Difference by);

  // The lower, the likelier.
  double cost_of(const Sketch& target) const;

 private:
  // The query's thumbnail, turned or mirrored.
  struct View {
    Affine thumbnail_from_view;
    cv::Mat pixels;
  };

  Sketch query_;
  Difference by_;
  std::vector<View> views_;
};

}  // namespace ads
