#include "core/align/descriptor_view.h"

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

Descriptor descriptor_of(const ObjectView& view, cv::Size image) {
  const PatchFeatures& features = *view.features;
  // A rough fit compares edges at about this size.
  const cv::Size size = features.crop.size() / 2;
  Descriptor descriptor{.image = image,
                        .image_from_picture = features.crop.image_from_cells(size),
                        .grid = features.crop.grid,
                        .class_token = features.class_token,
                        .tokens = cv::Mat_<schar>(features.tokens.size()),
                        .rotation_logits = features.rotation_logits};
  cv::resize(features.rgb, descriptor.picture, size, 0, 0, cv::INTER_AREA);
  descriptor.object = view.object.sample(descriptor.image_from_picture, size);
  if (cv::countNonZero(hardened(descriptor.object)) == 0) descriptor.object = 255;
  for (int i = 0; i < descriptor.tokens.rows; ++i)
    cv::normalize(features.tokens.row(i), descriptor.tokens.row(i), SCHAR_MAX, 0, cv::NORM_INF,
                  CV_8S);
  return descriptor;
}

}  // namespace

std::vector<Descriptor> descriptors_of(FeatureExtractor& extractor, const GuidedImage& image,
                                       Views views, const std::stop_token& stop) {
  const FinderOptions options;
  const ObjectView upright = find_object(extractor, image, options, stop);
  std::vector<Descriptor> descriptors{descriptor_of(upright, image.image.size())};
  for (int k = 1; views == Views::all_round && k < 8; ++k) {
    Crop crop = turned_crop(upright.features->crop.box(), options.close_up_patches, k);
    if (k >= kQuarterTurns)
      crop.image_from_crop = crop.image_from_crop * about(centre_of(crop.size()), scaling(-1, 1));
    descriptors.push_back(descriptor_of(view_object(extractor, image, crop, upright.object, stop),
                                        image.image.size()));
  }
  return descriptors;
}

DescriptorView::DescriptorView(const Descriptor& descriptor)
    : image(descriptor.image),
      image_from_picture(descriptor.image_from_picture),
      picture{descriptor.picture} {
  PatchFeatures features{
      .crop = {descriptor.grid, resizing(picture.size(), descriptor.grid * kPatchSide)},
      .rgb = {},
      .class_token = descriptor.class_token,
      .tokens = cv::Mat1f(descriptor.tokens),
      .object_logits = {},
      .rotation_logits = descriptor.rotation_logits};
  for (int i = 0; i < features.tokens.rows; ++i)
    cv::normalize(features.tokens.row(i), features.tokens.row(i));
  const Mask object(descriptor.object, picture.size());
  const cv::Mat1f shares(features.by_patch(cv::Mat1f(descriptor.object)) / 255);
  view = {std::make_shared<const PatchFeatures>(std::move(features)), object, object, shares};
}

}  // namespace ads
