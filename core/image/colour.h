#pragma once

#include <memory>
#include <optional>

#include <QByteArray>

#include <opencv2/core.hpp>

namespace ads {

// A colour space by its numbers in ITU-T H.273, as PNG's cICP and HEIF's nclx give it.
struct ColourCode {
  int primaries = 1;
  int transfer = 13;
  bool full_range = true;

  bool high_dynamic_range() const { return transfer == 16 || transfer == 18; }
};

// What a file says of its colours. With neither part, they are sRGB.
struct ColourProfile {
  QByteArray icc = {};
  std::optional<ColourCode> code = {};  // It outranks `icc`.
};

// Converts the pixels of one picture to sRGB, through its RGB, grey or CMYK profile if it has one.
class SrgbConverter {
 public:
  // `type` is CV_8UC3 or CV_16UC3 for RGB and grey, or CV_8UC4 for CMYK with 255 as no ink.
  SrgbConverter(const ColourProfile& profile, int type);

  // True where the profile is damaged, unknown or for other pixels, and so is not applied.
  bool ignores_profile() const { return ignores_profile_; }

  bool changes_colours() const { return transform_ != nullptr; }

  cv::Mat3b operator()(const cv::Mat& pixels) const;

 private:
  std::shared_ptr<void> transform_;
  std::optional<ColourCode> hlg_;  // Where pixels are made linear before the transform.
  bool ignores_profile_ = false;
};

// The warning for that.
QString ignored_profile_text(const QString& name);

}  // namespace ads
