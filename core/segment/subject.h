#pragma once

#include "core/image/image.h"
#include "core/image/mask.h"
#include "core/match/token_match.h"
#include "core/segment/object_mask.h"

namespace ads {

// A quick look at a whole image or a part of it: what might be the object?
struct Glance {
  struct Candidate {
    Mask mask;  // Rough.
    double prominence = 0;
    cv::Mat1f kind;  // Its mean token, of unit length.
  };
  Crop crop;
  Patches patches;
  std::vector<Candidate> candidates;  // The most prominent first.

  // The patches, in the image's frame, with `object` as their object.
  Described of(const Mask& object) const;
  size_t bytes() const;
};

Glance glance_at(PatchNetwork& network, const Image& image, const cv::Rect2d& box,
                 const std::stop_token& stop);

// An object, seen well enough for a rough pose.
struct Sighting {
  const Image& image;
  Mask object;
  Described patches;  // In the image's frame.
};

// A close look at one object.
struct Subject {
  Crop crop;
  cv::Mat3b rgb;
  Described patches;     // In the image's frame.
  cv::Mat1b object;      // What is measured, in the crop: the given mask, else the silhouette.
  cv::Mat1b silhouette;  // As the network sees it, in the crop.
  Mask mask;             // The silhouette, in the image.

  size_t bytes() const;
};

// `given` says that `expected` is the user's own mask, and not a rough guess.
Subject study(PatchNetwork& network, const Image& image, const Mask& expected, bool given,
              const std::stop_token& stop);

// A mask in a view of an image, as a mask of that image.
Mask mask_in_image(const cv::Mat1b& in_view, const Affine& image_from_view, cv::Size image);

}  // namespace ads
