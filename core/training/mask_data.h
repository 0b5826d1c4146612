#pragma once

#include <vector>

#include <QString>

#include "core/geometry/affine.h"

namespace ads {

// A photograph whose object somebody has outlined.
struct LabelledPhoto {
  QString path;
  QString category = {};
  std::vector<Point> outline = {};  // Either this,
  QString mask_path = {};           // or this.
};

struct LabelledPixels {
  cv::Mat3b rgb;
  cv::Mat1b object;
};

// The photographs under `data`: those of outline lists, and of plain lists with source masks.
// `data` is such a list, or a folder with a pairs.csv in it or in its subfolders.
std::vector<LabelledPhoto> find_labelled_photos(const QString& data);

// Takes every fifth class, in name order, out of `photos`. A photograph's class is its folder.
std::vector<LabelledPhoto> hold_out(std::vector<LabelledPhoto>& photos);

LabelledPixels load_labelled(const LabelledPhoto& photo);

}  // namespace ads
