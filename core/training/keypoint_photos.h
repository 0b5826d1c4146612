#pragma once

#include <vector>

#include <QString>

#include "core/geometry/affine.h"

namespace ads {

// A photograph of SPair-71k, with what its makers marked on one object in it.
struct KeypointPhoto {
  QString path;
  QString labels_path;  // PASCAL VOC's class of each pixel.
  QString category;
  cv::Rect2d box;
  int azimuth = 0;               // The side from which it is seen, in eighths of a turn.
  std::vector<Point> keypoints;  // By their number within the class; a hidden one is NaN.
};

// The photographs of the set's `trn` split, and of no other. Throws an Error that names the file.
std::vector<KeypointPhoto> spair_training_photos(const QString& folder);

}  // namespace ads
