#pragma once

#include "core/base/content_cache.h"
#include "core/segment/subject.h"

namespace ads {

// An image, with what the user has said of its object.
struct GuidedImage {
  const Image& image;
  std::optional<Mask> mask;
  std::optional<cv::Rect2d> box;
  size_t key = content_key(image.rgb);

  // The box, within the image; the whole image without a usable one.
  cv::Rect2d region() const;
};

// Which object is meant.
struct Choice {
  Mask object;             // Rough, unless it was given.
  bool contested = false;  // Another might as well be the one.
};

// Finds objects with the mask head, and remembers what it saw of each image.
class ObjectFinder {
 public:
  // `network` must outlive the finder.
  explicit ObjectFinder(PatchNetwork& network) : network_(network) {}

  // The given mask, else the most prominent thing: of the `wanted` kind, unless that is empty.
  Choice choose(const GuidedImage& side, const cv::Mat1f& wanted, const std::stop_token& stop);

  // A close look at a chosen object.
  std::shared_ptr<const Subject> subject(const GuidedImage& side, const Mask& object,
                                         const std::stop_token& stop);

  // A quicker one.
  Sighting sighting(const GuidedImage& side, const Mask& object, const std::stop_token& stop);

 private:
  std::shared_ptr<const Glance> glance(const GuidedImage& side, const cv::Rect2d& box,
                                       const std::stop_token& stop);

  PatchNetwork& network_;
  ContentCache<Glance> glances_{32};
  ContentCache<Subject> subjects_{96};
};

}  // namespace ads
