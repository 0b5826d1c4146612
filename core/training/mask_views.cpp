#include "core/training/mask_views.h"

#include <algorithm>
#include <array>

#include <opencv2/imgproc.hpp>

#include "core/image/mask.h"
#include "core/image/resample.h"
#include "core/teapot/backdrop.h"
#include "core/teapot/render.h"
#include "core/training/random.h"

namespace ads {
namespace {

LabelledPixels any_photo(const Collections& photos, cv::RNG& random) {
  const auto& collection = photos[random.uniform(0, static_cast<int>(photos.size()))];
  return load_labelled(collection[random.uniform(0, static_cast<int>(collection.size()))]);
}

cv::Size scene_size(cv::RNG& random) {
  const std::array<cv::Size, 4> sizes{{{400, 300}, {420, 280}, {300, 400}, {340, 340}}};
  return sizes[random.uniform(0, 4)];
}

// The largest strip beside the object.
cv::Rect empty_part(const LabelledPixels& photo) {
  const cv::Rect box = cv::boundingRect(photo.object);
  const cv::Size size = photo.rgb.size();
  return std::max({cv::Rect(0, 0, box.x, size.height), cv::Rect(0, 0, size.width, box.y),
                   cv::Rect(box.br().x, 0, size.width - box.br().x, size.height),
                   cv::Rect(0, box.br().y, size.width, size.height - box.br().y)},
                  [](const cv::Rect& a, const cv::Rect& b) {
                    return std::min(a.width, a.height) < std::min(b.width, b.height);
                  });
}

// The background of a photograph, repeated by mirroring; or else a painted one.
cv::Mat3b scenery(const Collections& photos, cv::Size size, cv::RNG& random) {
  for (int attempt = chance(random, 0.2) ? 0 : 12; attempt > 0; --attempt) {
    const LabelledPixels photo = any_photo(photos, random);
    const cv::Rect part = empty_part(photo);
    if (std::min(part.width, part.height) < 60) continue;
    const double zoom = random.uniform(1.0, 2.2);
    cv::Mat3b result;
    cv::warpAffine(photo.rgb(part), result,
                   cv::Matx23d(zoom, 0, random.uniform(0, size.width / 2), 0, zoom, 0), size,
                   cv::INTER_LINEAR, cv::BORDER_REFLECT);
    return result;
  }
  return random_backdrop(size, random);
}

// Data sets centre their objects and fill the frame with them; users do not.
LabelledPixels small_in_scene(const Collections& photos, cv::RNG& random) {
  const LabelledPixels photo = any_photo(photos, random);
  const cv::Size size = scene_size(random);
  const double zoom = std::exp(random.uniform(std::log(0.1), std::log(0.7))) *
                      std::max(size.width, size.height) / std::max(photo.rgb.cols, photo.rgb.rows);
  const Point place{size.width * random.uniform(0.2, 0.8), size.height * random.uniform(0.2, 0.8)};
  const Affine photo_from_scene = translation(centre_of(photo.rgb.size())) *
                                  rotation(random.gaussian(10)) * scaling(1 / zoom, 1 / zoom) *
                                  translation(-place);
  const cv::Mat1b object = resample(photo.object, photo_from_scene, size, Beyond::zero);

  // Often the object brings its own surroundings, so that a seam does not mark it.
  cv::Mat1f share;
  object.convertTo(share, CV_32F, 1.0 / 255);
  if (chance(random, 0.5)) {
    cv::Mat1f halo;
    cv::GaussianBlur(share, halo, {}, random.uniform(4.0, 14.0));
    share = cv::min(share + halo * 5, 1);
  }
  cv::Mat3b scene;
  cv::blendLinear(resample(photo.rgb, photo_from_scene, size), scenery(photos, size, random), share,
                  1 - share, scene);
  return {scene, object};
}

// A part of a photograph may cut its object, or hold none. The head must not then invent one.
LabelledPixels part_of_photo(const Collections& photos, cv::RNG& random) {
  const LabelledPixels photo = any_photo(photos, random);
  const double share = random.uniform(0.35, 0.85);
  const auto span = [&](int length) {
    const int kept = cvCeil(length * share * random.uniform(0.85, 1.15));
    const int first = random.uniform(0, length - kept + 1);
    return cv::Range(first, first + kept);
  };
  const cv::Range rows = span(photo.rgb.rows);
  const cv::Range columns = span(photo.rgb.cols);
  return {photo.rgb(rows, columns), photo.object(rows, columns)};
}

LabelledPixels teapot_in_scene(const Collections& photos, cv::RNG& random) {
  const auto amount = [&] { return random.uniform(-1.2, 1.2); };
  const Mesh mesh =
      teapot_mesh({amount(), amount(), amount(), amount(), amount(), amount(), amount()});
  const cv::Size size = scene_size(random);
  TeapotView view{{size.width * random.uniform(0.3, 0.7), size.height * random.uniform(0.3, 0.7)},
                  random.uniform(30.0, 80.0),
                  random.gaussian(20),
                  random_colour(random)};
  if (chance(random, 0.6)) view.trim = view.glaze;
  cv::Mat3b background = scenery(photos, size, random);
  if (chance(random, 0.3)) {
    cast_shadow(background, view.centre + Point(amount() * 0.3, 0.85) * view.radius,
                {view.radius * random.uniform(0.7, 1.5), view.radius * 0.22},
                random.uniform(0.2, 0.7));
  }
  const Rendering rendering = render_teapot(mesh, view, background);
  return {rendering.rgb, rendering.mask};
}

}  // namespace

Crop random_crop(const cv::Rect2d& object, cv::Size image, Framing framing, cv::RNG& random) {
  if (framing == Framing::scene) return crop_of(bounds_of(image), kScenePatches);
  if (object.empty()) return crop_of(bounds_of(image), kCloseUpPatches);
  const auto slack = [&] {
    return Point{object.width * random.uniform(-0.1, 0.2),
                 object.height * random.uniform(-0.1, 0.2)};
  };
  return crop_of(with_margin({object.tl() - slack(), object.br() + slack()}, image),
                 kCloseUpPatches);
}

Crop turned(Crop crop, double degrees, bool mirrored) {
  crop.image_from_crop = about(crop.image_from_crop(centre_of(crop.size())),
                               rotation(degrees) * scaling(mirrored ? -1 : 1, 1)) *
                         crop.image_from_crop;
  return crop;
}

LabelledPixels random_scene(const Collections& photos, cv::RNG& random) {
  const double kind = random.uniform(0.0, 1.0);
  if (kind < 0.55) return any_photo(photos, random);
  if (kind < 0.85) return small_in_scene(photos, random);
  return teapot_in_scene(photos, random);
}

LabelledPixels random_mask_view(const Collections& photos, cv::RNG& random) {
  const bool part = chance(random, 0.2);
  const LabelledPixels scene = part ? part_of_photo(photos, random) : random_scene(photos, random);
  const Framing framing = !part && chance(random, 0.5) ? Framing::close_up : Framing::scene;
  const Crop upright =
      random_crop(Mask(scene.object, scene.rgb.size()).box(), scene.rgb.size(), framing, random);
  const double degrees = chance(random, 0.12) ? random.uniform(-180.0, 180.0) : 0;
  const Crop crop = turned(upright, degrees, chance(random, 0.5));
  const Beyond beyond = chance(random, 0.5) ? Beyond::zero : Beyond::edge_colour;
  return {resample(scene.rgb, crop.image_from_crop, crop.size(), beyond),
          resample(scene.object, crop.image_from_crop, crop.size(), Beyond::zero)};
}

}  // namespace ads
