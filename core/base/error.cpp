#include "core/base/error.h"

#include <opencv2/core.hpp>

namespace ads {

QString message_of(const std::exception& error) {
  const auto* of_opencv = dynamic_cast<const cv::Exception*>(&error);
  if (dynamic_cast<const std::bad_alloc*>(&error) ||
      (of_opencv && of_opencv->code == cv::Error::StsNoMem)) {
    return "There is not enough memory for this.";
  }
  return QString::fromUtf8(error.what()).trimmed();
}

}  // namespace ads
