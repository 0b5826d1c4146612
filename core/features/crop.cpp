#include "core/features/crop.h"

#include <algorithm>
#include <cmath>

#include "core/features/patch_network.h"

namespace ads {

cv::Size Crop::size() const {
  return grid * kPatchSide;
}

Affine Crop::image_from_cells(cv::Size cells) const {
  return image_from_crop * resizing(size(), cells);
}

Affine Crop::image_from_grid() const {
  return image_from_cells(grid);
}

cv::Rect2d Crop::box() const {
  return transformed_box(image_from_crop, bounds_of(size()));
}

Crop crop_of(const cv::Rect2d& box, double patches) {
  const double aspect = std::clamp(box.width / box.height, 1 / kLongestCrop, kLongestCrop);
  const int shorter = cvRound(std::sqrt(patches / std::max(aspect, 1 / aspect)));
  const int longer = cvRound(shorter * std::max(aspect, 1 / aspect));
  const cv::Size grid = aspect >= 1 ? cv::Size(longer, shorter) : cv::Size(shorter, longer);
  return {grid, box_from_pixels(box, grid * kPatchSide)};
}

Crop turned_crop(const cv::Rect2d& box, double patches, int quarters) {
  const Affine image_from_upright = rotation(90 * quarters);
  const Crop crop = crop_of(transformed_box(image_from_upright.inverse(), box), patches);
  return {crop.grid, image_from_upright * crop.image_from_crop};
}

cv::Rect2d with_margin(const cv::Rect2d& object, cv::Size image) {
  const double margin = 0.12 * std::sqrt(object.area());
  const Point reach(margin + 0.02 * object.width, margin + 0.02 * object.height);
  return cv::Rect2d(object.tl() - reach, object.br() + reach) & bounds_of(image);
}

}  // namespace ads
