#pragma once

#include "core/analysis/inspection/inspector.h"

// An inspection as the library and Python give it, where any image may be pixels in memory.
namespace ads {

// A file, or with an `array` only its name; see core/pipeline/arrays.h.
struct GivenImage {
  QString path = {};
  cv::Mat array = {};

  bool empty() const { return path.isEmpty() && array.empty(); }
};

struct InspectionSetup {
  std::vector<GivenImage> good = {};  // A path may be a folder's.
  GivenImage drawn_on = {};
  GivenImage region = {};
  GivenImage ignored = {};
  QString reference = {};  // A file, in place of all those.
  std::optional<double> false_alarms = {};
  std::optional<double> limit = {};
};

// A reference brings its own method, but for the number of findings. Throws an Error.
Inspector inspector_for(const Runner& runner, const InspectionSetup& setup, const Method& method);

// Read as the good parts were.
ImageSpec part_for(const Inspector& inspector, const GivenImage& part);

// Replaces no file but one of ADS. Throws an Error.
void save_reference(const Inspector& inspector, const QString& path);

}  // namespace ads
