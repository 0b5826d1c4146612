#pragma once

#include <optional>

#include "core/segment/common_object.h"
#include "core/segment/object_mask.h"

namespace ads {

// An image, with what the user has said of its object.
struct GuidedImage : KeyedImage {
  std::optional<Mask> mask = {};
  std::optional<cv::Rect2d> box = {};
  bool outlined = false;  // The mask follows the outline, so it serves as the silhouette.

  bool guided() const { return mask || region() != bounds_of(image.size()); }
  // With all of it chosen.
  GuidedImage as_whole() const { return {{image, key}, Mask::whole(image.size())}; }
  // The box, within the image; the whole image without a usable one.
  cv::Rect2d region() const;
};

// One object, close up.
struct ObjectView {
  std::shared_ptr<const PatchFeatures> features;
  Mask silhouette;     // As the network sees it; it may be empty.
  Mask object;         // The given mask, else the silhouette, else where the object was expected.
  cv::Mat1f shares;    // A column with the share of each patch that is object.
  bool exact = false;  // The silhouette is cut from a plain background.
};

struct FinderOptions {
  double scene_patches = kScenePatches;
  double close_up_patches = kCloseUpPatches;
  // A close-up is taken again if the one that its silhouette asks for has less IoU with it.
  double least_framing = 0.5;
};

struct FoundObjects {
  BySide<ObjectView> views;
  BySide<std::vector<Mask>> alternatives;  // See ChosenObject.
  bool whole = false;  // The pictures show no separate object, so the views are of all of them.
};

// The second stage: features and the user's choices to masks. Both images are treated alike.
FoundObjects find_objects(FeatureExtractor& extractor, const BySide<GuidedImage>& images,
                          const FinderOptions& options, const std::stop_token& stop);

// Likewise, for an image on its own: what the user has chosen, or else the most prominent object.
ObjectView find_object(FeatureExtractor& extractor, const GuidedImage& image,
                       const FinderOptions& options, const std::stop_token& stop);

// The object that lies mostly on `expected`, seen through `crop`.
ObjectView view_object(FeatureExtractor& extractor, const GuidedImage& image, const Crop& crop,
                       const Mask& expected, const std::stop_token& stop);

// See ObjectView::shares.
cv::Mat1f shares_of(const Mask& object, const PatchFeatures& features);

// Intersection over union.
double box_overlap(const cv::Rect2d& a, const cv::Rect2d& b);

}  // namespace ads
