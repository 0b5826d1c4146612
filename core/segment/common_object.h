#pragma once

#include "core/base/side.h"
#include "core/features/patch_features.h"
#include "core/image/mask.h"

namespace ads {

// An image's tokens, with where objects may be.
struct ImageEvidence {
  const PatchFeatures& features;
  cv::Mat1f logits;  // The log-odds of "object", in cells that span the features' crop.
  cv::Size image;
  bool known = false;  // The user has said which is the object, and the logits show only that.
};

struct CommonObjectOptions {
  // A patch's likeness is its best cosine with the other image's objects, shared among the patches
  // of its own image that resemble it, by a softmax at this temperature.
  double sharing_temperature = 0.1;
  // Patches whose likeness is this far below the best are of another object.
  double likeness_margin = 0.22;
  // The like of a known object may be nothing that the head marks, such as a keyboard. A place that
  // is only like it is taken if its mean token's cosine with it beats the head's proposals by this.
  double unmarked_margin = 0.1;
  // With no object known, such a place is sought where no two marked proposals have this cosine,
  double same_kind = 0.5;
  // and must itself have this much.
  double least_unmarked_likeness = 0.4;
  double least_prominence = 0.08;  // Relative to the first proposal's; less is a speck.
  // A pair of proposals scores their prominences times e to this times their mean tokens' cosine.
  double kind_weight = 8;
  // Another proposal might as well be the one if it has this share of the chosen one's score,
  double alternative_share = 0.4;
  // or if it has this much of its prominence and this cosine with it.
  double twin_prominence = 0.2;
  double twin_likeness = 0.8;
};

struct ChosenObject {
  Mask mask;                            // Rough; empty where the image shows no object.
  std::vector<Mask> alternatives = {};  // Others that might as well be the one.
};

// The object that two images have in common, apart from whatever touches it in only one of them.
BySide<ChosenObject> choose_common_object(const BySide<ImageEvidence>& images,
                                          const CommonObjectOptions& options);

}  // namespace ads
