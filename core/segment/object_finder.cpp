#include "core/segment/object_finder.h"

#include <algorithm>
#include <cmath>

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
    return view_object(extractor, image, image.close_up(framing_of(mask), options.close_up_patches),
                       mask, options, stop);
  };
  ObjectView view = view_of(expected);
  if (box_overlap(framing_of(view.object), framing_of(expected)) >= options.least_framing)
    return view;
  return view_of(view.object);
}

// The log-odds of an object that is known.
cv::Mat1f logits_of(const ObjectView& view, float sure) {
  const PatchFeatures& features = *view.features;
  const cv::Size cells = features.object_logits.size();
  const cv::Mat1f object = view.object.sample(features.crop.image_from_cells(cells), cells);
  return cv::Mat1f(sure * (object / 127.5 - 1));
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
                       const Mask& expected, const FinderOptions& options,
                       const std::stop_token& stop) {
  const cv::Size size = image.image.size();
  const auto features = extractor.extract(image, crop, Framing::close_up, stop);
  if (image.mask && image.outlined)
    return {features, *image.mask, *image.mask, shares_of(*image.mask, *features)};
  const auto in_crop = [&](const Mask& mask) {
    return mask.sample(crop.image_from_crop, crop.size());
  };
  cv::Mat1b silhouette =
      object_mask(features->object_logits, features->rgb, in_crop(expected), options.mask);
  if (image.box) {
    const cv::Rect2d box = image.region();
    const Point slack = Point(1, 1) * options.box_slack * std::sqrt(box.area());
    silhouette =
        cv::min(silhouette, in_crop(Mask::of_box({box.tl() - slack, box.br() + slack}, size)));
  }
  ObjectView view{features, mask_in_image(silhouette, crop.image_from_crop, size), {}, {}};
  view.object = image.mask.value_or(view.silhouette.empty() ? expected : view.silhouette);
  view.shares = shares_of(view.object, *features);
  return view;
}

ObjectView find_object(FeatureExtractor& extractor, const GuidedImage& image,
                       const FinderOptions& options, const std::stop_token& stop) {
  Mask expected = image.mask.value_or(Mask());
  if (!image.guided()) {
    const auto scene =
        extractor.extract(image, image.scene(options.scene_patches), Framing::scene, stop);
    if (const std::vector<Thing> things = find_things(scene->object_logits); !things.empty())
      expected = things[0].in_image(scene->crop, image.image.size());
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

  const auto prospect = [&](Side side) {
    return Prospect{*seen[side],
                    images[side].guided() ? logits_of(found.views[side], options.mask.sure)
                                          : seen[side]->object_logits,
                    images[side].image.size(), images[side].guided()};
  };
  const BySide<ChosenObject> chosen =
      choose_common_object({prospect(Side::source), prospect(Side::target)}, options.common);
  for (const Side side : kSides) {
    if (images[side].guided()) continue;
    found.views[side] = close_up(extractor, images[side],
                                 or_region(chosen[side].mask, images[side]), options, stop);
    found.rivals[side] = chosen[side].rivals;
  }
  return found;
}

}  // namespace ads
