#include "core/training/rotation_views.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"
#include "core/training/mask_views.h"
#include "core/training/random.h"

namespace ads {

RotationExample rotation_view(const std::vector<LabelledPhoto>& photos, int index) {
  const int count = static_cast<int>(photos.size());
  cv::RNG random = generator(0, index);
  const LabelledPixels photo = load_labelled(photos[index % count]);
  const int quarters = (index % count + index / count) % kQuarterTurns;
  const double more = chance(random, 0.15) ? random.uniform(-45.0, 45.0) : random.gaussian(5);
  const cv::Rect2d box =
      random_crop(cv::boundingRect(photo.object), photo.rgb.size(), Framing::close_up, random)
          .box();
  Crop crop =
      turned(turned_crop(box, random.uniform(130, kCloseUpPatches), -quarters), -more, false);
  // About the object's own vertical.
  if (chance(random, 0.5))
    crop.image_from_crop = about((box.tl() + box.br()) / 2, scaling(-1, 1)) * crop.image_from_crop;
  return {resample(photo.rgb, crop.image_from_crop, crop.size()),
          resample(photo.object, crop.image_from_crop, crop.size(), Beyond::zero),
          90 * quarters + more};
}

}  // namespace ads
