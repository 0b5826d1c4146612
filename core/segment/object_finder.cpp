#include "core/segment/object_finder.h"

#include <algorithm>
#include <cmath>

#include "core/image/resample.h"
#include "core/segment/plain_background.h"

namespace ads {
namespace {

// Where no object is seen, all that the user has left stands in for it.
Mask or_region(const Mask& mask, const GuidedImage& image) {
  return mask.empty() ? Mask::of_box(image.region(), image.image.size()) : mask;
}

ObjectView close_up(FeatureExtractor& extractor, const GuidedImage& image, const Mask& expected,
                    const FinderOptions& options, const std::stop_token& stop) {
  const auto framing_of = [&](const Mask& mask) {
    return with_margin(mask.box(), image.image.size());
  };
  const auto view_of = [&](const Mask& mask) {
    return view_object(extractor, image, crop_of(framing_of(mask), options.close_up_patches), mask,
                       stop);
  };
  const auto is_cut = [&](const ObjectView& view) {
    const cv::Rect2d around =
        (view.object.box() + cv::Size2d(2, 2) - Point(1, 1)) & bounds_of(image.image.size());
    return (around & view.features->crop.box()).area() < around.area() - 1;
  };
  ObjectView view = view_of(expected);
  if (box_overlap(framing_of(view.object), framing_of(expected)) < options.least_framing)
    return view_of(view.object);
  if (!view.exact || !is_cut(view)) return view;
  // An exact outline that meets the crop's edge goes on beyond it. If far, that is a neighbour.
  ObjectView wider = view_of(view.object);
  return is_cut(wider) ? view : wider;
}

void add_silhouette(ObjectView& view, const GuidedImage& image, const Mask& expected) {
  constexpr double kBoxSlack = 0.03;  // An object may reach beyond the user's box by this share.
  const PatchFeatures& features = *view.features;
  const Crop& crop = features.crop;
  const cv::Size size = image.image.size();
  const cv::Size cells = features.object_logits.size();
  const cv::Mat1f logits =
      only_expected(features.object_logits, expected.sample(crop.image_from_cells(cells), cells));

  // As fine as the image, up to twice as fine as the network saw it.
  const cv::Size fine =
      cv::Size2d(crop.size()) * std::clamp(crop.image_from_crop.mean_scale(), 1.0, 2.0);
  std::optional<cv::Mat1b> pixels = cut_from_plain_background(
      resample(image.image.rgb, crop.image_from_cells(fine), fine), logits);
  view.exact = pixels.has_value();
  if (!pixels) pixels = object_mask(logits, features.rgb);
  const Affine image_from_pixels = crop.image_from_cells(pixels->size());
  if (image.box) {
    const cv::Rect2d box = image.region();
    const Point slack = Point(1, 1) * kBoxSlack * std::sqrt(box.area());
    pixels = cv::Mat1b(cv::min(*pixels, Mask::of_box({box.tl() - slack, box.br() + slack}, size)
                                            .sample(image_from_pixels, pixels->size())));
  }
  view.silhouette = mask_in_image(*pixels, image_from_pixels, size);
}

// Whether the scene is all of one stuff, as a circuit board is. The rest is then much like what the
// head has marked, which is small, and of which it is not sure.
bool lacks_separate_object(const PatchFeatures& scene, const Mask& marked) {
  constexpr double kLikenessOfLogit = 0.02;
  constexpr double kLeastLikeness = 0.3;
  if (marked.empty()) return true;
  const cv::Mat1f shares = shares_of(marked, scene);
  const cv::Mat1f rest(1 - shares);
  const double likeness =
      rest.dot(scene.tokens * scene.mean_token(shares).t()) / (cv::sum(rest)[0] + 1);
  double surest = 0;
  cv::minMaxLoc(scene.object_logits, nullptr, &surest);
  const bool one_stuff =
      likeness - kLikenessOfLogit * surest - cv::mean(shares)[0] / 2 > kLeastLikeness;
  // To the network, a plain slab is of one stuff with the sheet that it lies on.
  return one_stuff && !stands_on_plain_background(
                          scene.rgb, marked.sample(scene.crop.image_from_crop, scene.crop.size()));
}

// The log-odds of an object that is known.
cv::Mat1f logits_of(const ObjectView& view) {
  const PatchFeatures& features = *view.features;
  const cv::Size cells = features.object_logits.size();
  const cv::Mat1f object = view.object.sample(features.crop.image_from_cells(cells), cells);
  return cv::Mat1f(kSureLogit * (object / 127.5 - 1));
}

}  // namespace

cv::Rect2d GuidedImage::region() const {
  const cv::Rect2d drawn = box.value_or(cv::Rect2d()) & bounds_of(image.size());
  return std::min(drawn.width, drawn.height) >= 2 ? drawn : bounds_of(image.size());
}

double box_overlap(const cv::Rect2d& a, const cv::Rect2d& b) {
  const double both = (a & b).area();
  return both > 0 ? both / (a.area() + b.area() - both) : 0;
}

cv::Mat1f shares_of(const Mask& object, const PatchFeatures& features) {
  const cv::Mat1f in_crop = object.sample(features.crop.image_from_crop, features.crop.size());
  return cv::Mat1f(features.by_patch(in_crop) / 255);
}

ObjectView view_object(FeatureExtractor& extractor, const GuidedImage& image, const Crop& crop,
                       const Mask& expected, const std::stop_token& stop) {
  ObjectView view{extractor.extract(image, crop, Framing::close_up, stop), {}, {}, {}};
  if (image.mask && image.outlined) {
    view.silhouette = *image.mask;
  } else if (!image.mask || !image.mask->is_whole()) {
    add_silhouette(view, image, expected);
  }
  view.object = image.mask.value_or(view.silhouette.empty() ? expected : view.silhouette);
  view.shares = shares_of(view.object, *view.features);
  return view;
}

ObjectView find_object(FeatureExtractor& extractor, const GuidedImage& image,
                       const FinderOptions& options, const std::stop_token& stop) {
  Mask expected = image.mask.value_or(Mask());
  if (!image.guided()) {
    const auto scene =
        extractor.extract(image, image.scene(options.scene_patches), Framing::scene, stop);
    if (const std::vector<ObjectProposal> proposals = object_proposals(scene->object_logits);
        !proposals.empty())
      expected = proposals[0].in_image(scene->crop, image.image.size());
  }
  return close_up(extractor, image, or_region(expected, image), options, stop);
}

FoundObjects find_objects(FeatureExtractor& extractor, const BySide<GuidedImage>& images,
                          const FinderOptions& options, const std::stop_token& stop) {
  FoundObjects found;
  const auto seen = by_side([&](Side side) {
    const GuidedImage& image = images[side];
    if (!image.guided()) {
      return extractor.extract(image, image.scene(options.scene_patches), Framing::scene, stop);
    }
    found.views[side] = find_object(extractor, image, options, stop);
    return found.views[side].features;
  });
  if (images.source.guided() && images.target.guided()) return found;

  const auto evidence_in = [&](Side side) {
    return ImageEvidence{
        *seen[side],
        images[side].guided() ? logits_of(found.views[side]) : seen[side]->object_logits,
        images[side].image.size(), images[side].guided()};
  };
  const BySide<ChosenObject> chosen =
      choose_common_object({evidence_in(Side::source), evidence_in(Side::target)}, {});
  found.whole = std::ranges::all_of(kSides, [&](Side side) {
    return !images[side].guided() && lacks_separate_object(*seen[side], chosen[side].mask);
  });
  if (found.whole) {
    found.views = by_side(
        [&](Side side) { return find_object(extractor, images[side].as_whole(), options, stop); });
    return found;
  }
  for (const Side side : kSides) {
    if (images[side].guided()) continue;
    found.views[side] = close_up(extractor, images[side],
                                 or_region(chosen[side].mask, images[side]), options, stop);
    found.alternatives[side] = chosen[side].alternatives;
  }
  return found;
}

}  // namespace ads
