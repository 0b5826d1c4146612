#pragma once

#include "core/analysis/atlas/shape_collection.h"

namespace ads {

// An object that no photograph shows, in the template's pixels.
struct MeanObject {
  Configuration shape;
  Image image;
  Mask mask;
};

// The whole collection's mean, or one group's. The group has a reliable specimen.
MeanObject mean_object(const ShapeCollection& collection, const std::optional<QString>& group = {});

// The mean, moved by some standard deviations along a component, counted from 0. It takes about a
// tenth of a second.
MeanObject bent_mean(const ShapeCollection& collection, size_t component, double deviations);

// Where the collection varies, at each pixel of its mean object, and 0 off it.
struct VariationMaps {
  cv::Mat1f shape;       // The RMS move of that place, as a share of the object's size.
  cv::Mat1f appearance;  // The mean squared error there, as for `a`.
};
VariationMaps variation_maps(const ShapeCollection& collection);

// Two mean objects, to be compared like any pair. The template joins them exactly, so the pair
// comes with that warp, and no engine has to find it again.
PairSpec pair_of_means(const ShapeCollection& collection, const BySide<QString>& names,
                       const BySide<MeanObject>& means);
// Two groups'.
PairSpec mean_against_mean(const ShapeCollection& collection, const BySide<QString>& groups);
// The mean, two standard deviations down a component and two up.
PairSpec end_against_end(const ShapeCollection& collection, size_t component);

}  // namespace ads
