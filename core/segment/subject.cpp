#include "core/segment/subject.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

namespace ads {
namespace {

// Less prominent things are specks, and not candidates.
constexpr double kLeastProminence = 0.08;

}  // namespace

Described Glance::of(const Mask& object) const {
  return describe(patches, object.sample(crop.image_from_crop, crop.size()),
                  crop.image_from_grid());
}

size_t Glance::bytes() const {
  size_t total = patches.tokens.total() * sizeof(float);
  for (const Candidate& candidate : candidates) total += candidate.mask.pixels().total();
  return total;
}

Glance glance_at(PatchNetwork& network, const Image& image, const cv::Rect2d& box,
                 const std::stop_token& stop) {
  const Crop crop = crop_of(box, kGlancePatches);
  const Patches patches =
      network.look(resample(image.rgb, crop.image_from_crop, crop.size()), stop);
  const Affine image_from_cells = box_from_pixels(box, patches.object_logits.size());
  Glance glance{crop, patches, {}};
  for (const Thing& thing : find_things(patches.object_logits)) {
    Mask mask = mask_in_image(thing.region, image_from_cells, image.size());
    if (thing.prominence < kLeastProminence || mask.empty()) continue;
    glance.candidates.push_back(
        {std::move(mask), thing.prominence, describe(patches, thing.region, {}).mean_kind()});
  }
  return glance;
}

size_t Subject::bytes() const {
  return patches.bytes() + 5 * rgb.total() + mask.pixels().total();
}

Subject study(PatchNetwork& network, const Image& image, const Mask& expected, bool given,
              const std::stop_token& stop) {
  Subject subject;
  subject.crop = crop_of(with_margin(expected.box(), image.size()), kClosePatches);
  const Crop& crop = subject.crop;
  subject.rgb = resample(image.rgb, crop.image_from_crop, crop.size());
  const Patches patches = network.look(subject.rgb, stop);
  const cv::Mat1b wanted = expected.sample(crop.image_from_crop, crop.size());
  subject.silhouette = object_mask(patches.object_logits, subject.rgb, wanted);
  subject.mask = mask_in_image(subject.silhouette, crop.image_from_crop, image.size());
  subject.object = given || subject.mask.empty() ? wanted : subject.silhouette;
  subject.patches = describe(patches, subject.object, crop.image_from_grid());
  return subject;
}

Mask mask_in_image(const cv::Mat1b& in_view, const Affine& image_from_view, cv::Size image) {
  // No finer than the view itself, the image, or the measuring grid.
  const double longest = std::max(image.width, image.height) / image_from_view.mean_scale();
  const cv::Size size = reduced(image, cvCeil(std::min(longest, 1024.0)));
  return {resample(in_view, image_from_view.inverse() * resizing(image, size), size, Beyond::zero),
          image};
}

}  // namespace ads
