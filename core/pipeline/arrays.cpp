#include "core/pipeline/arrays.h"

#include "core/base/error.h"
#include "core/image/decoder.h"
#include "core/image/develop.h"
#include "core/image/value_range.h"

namespace ads {
namespace {

RawImage raw_of_array(const cv::Mat& array, const White& white) {
  const int depth = array.depth();
  if (depth == CV_8U || depth == CV_16U) return raw_image_of(array, depth == CV_8U ? 255 : 65535);
  if (depth == CV_32F) return raw_image_of(array, white_of_floats(white));
  cv::Mat converted;
  if (depth == CV_8S) {
    array.convertTo(converted, CV_8U, 1, -INT8_MIN);
    return raw_image_of(converted, 255);
  }
  array.convertTo(converted, CV_32F);
  return raw_image_of(converted, array.channels() == 4 ? least_white({converted}) : 1);
}

// Its alpha stays beside its colours, as in a pasted picture.
void develop_into(ImageSpec& image, RawImage raw, const White& white) {
  const cv::Mat1b alpha = std::exchange(raw.alpha, {});
  const ImageFile file = develop(std::move(raw), image.path, white);
  image.picture = to_qimage(file.image.rgb).convertToFormat(QImage::Format_RGBA8888);
  if (image.picture.isNull()) throw std::bad_alloc();
  if (!alpha.empty()) cv::insertChannel(alpha, view_of(image.picture), 3);
  image.warnings = file.warnings;
}

}  // namespace

double white_of_floats(const White& white) {
  return white.value > 0 && !white.guessed ? white.value : 1;
}

std::pair<double, double> range_of_floats(const White& white) {
  return {-kOvershoot * white_of_floats(white), (1 + kOvershoot) * white_of_floats(white)};
}

void check_array(const cv::Mat& array, const QString& name, const White& white) {
  if (array.depth() != CV_32F) return;
  if (!cv::checkRange(array)) throw Error("The " + name + " holds NaN or infinity.");
  const auto [low, high] = range_of_floats(white);
  if (!leaves_range(array, low, high)) return;
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(array.reshape(1), &lowest, &highest);
  throw Error(QString("The %1 holds floats from %2 to %3, but they must run from 0 to %4. Scale "
                      "them, or set the option “white”.")
                  .arg(name)
                  .arg(lowest)
                  .arg(highest)
                  .arg(white_of_floats(white)));
}

void use_arrays(PairSpec& pair, const BySide<cv::Mat>& arrays) {
  White& white = pair.method.white;
  BySide<RawImage> raws;
  double least = 0;
  for (const Side side : kSides) {
    if (arrays[side].empty()) continue;
    check_array(arrays[side], side_name(side), white);
    raws[side] = raw_of_array(arrays[side], white);
    least = std::max(least, least_white(raws[side]));
  }
  if (white.value == 0 && least > 1) {
    for (const Side side : kSides) {
      if (arrays[side].empty()) least = std::max(least, least_white_of(pair.images[side].path));
    }
    white = guessed_white(least);
  }
  for (const Side side : kSides) {
    if (arrays[side].empty()) continue;
    pair.images[side].path = side_name(side);
    develop_into(pair.images[side], std::move(raws[side]), white);
  }
}

std::vector<ImageSpec> images_of_arrays(const std::vector<std::pair<QString, cv::Mat>>& named,
                                        White& white) {
  double least = 0;
  for (const auto& [name, array] : named) {
    check_array(array, name, white);
    least = std::max(least, least_white(raw_of_array(array, white)));
  }
  if (white.value == 0 && least > 1) white = guessed_white(least);
  std::vector<ImageSpec> images;
  for (const auto& [name, array] : named)
    develop_into(images.emplace_back(ImageSpec{name}), raw_of_array(array, white), white);
  return images;
}

MaskSpec mask_of_array(const cv::Mat& array, const QString& name) {
  return {name, std::make_shared<const RawImage>(raw_of_array(array, {}))};
}

}  // namespace ads
