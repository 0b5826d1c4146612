#pragma once

#include <memory>

#include <QString>

#include <opencv2/core.hpp>

namespace ads {

// Reads a JPEG through libjpeg. Qt's reader would ignore a CMYK profile, paint a damaged part grey
// without a word, and hold the picture twice. Both calls throw an Error that gives `name`.
class JpegReader {
 public:
  // Reads the header.
  JpegReader(QByteArray file, QString name);
  ~JpegReader();

  cv::Size size() const;  // As stored.
  cv::Mat3b read();       // Upright and in sRGB; call it once.

 private:
  struct Library;

  QByteArray file_;
  std::unique_ptr<Library> library_;
};

}  // namespace ads
