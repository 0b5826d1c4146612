#pragma once

#include "core/align/descriptor.h"
#include "core/segment/object_finder.h"

namespace ads {

// Of the object that the user has chosen, or else the most prominent.
std::vector<Descriptor> descriptors_of(FeatureExtractor& extractor, const GuidedImage& image,
                                       Views views, const std::stop_token& stop);

// A descriptor as the stages of a fit take it. Its picture stands in for the image.
struct DescriptorView {
  explicit DescriptorView(const Descriptor& descriptor);

  cv::Size image;
  Affine image_from_picture;
  Image picture;
  ObjectView view;
};

}  // namespace ads
