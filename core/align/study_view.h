#pragma once

#include "core/align/study.h"
#include "core/segment/object_finder.h"

namespace ads {

// Of the object that the user has chosen, or else the most prominent.
std::vector<Study> studies_of(FeatureExtractor& extractor, const GuidedImage& image, Looks looks,
                              const std::stop_token& stop);

// A study as the stages of a fit take it. Its picture stands in for the image.
struct StudyView {
  explicit StudyView(const Study& study);

  cv::Size image;
  Affine image_from_picture;
  Image picture;
  ObjectView view;
};

}  // namespace ads
