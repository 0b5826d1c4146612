#include "core/align/study_view.h"

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

Study study_of(const ObjectView& view, cv::Size image) {
  const PatchFeatures& features = *view.features;
  // A rough fit compares edges at about this size.
  const cv::Size size = features.crop.size() / 2;
  Study study{.image = image,
              .image_from_picture = features.crop.image_from_cells(size),
              .grid = features.crop.grid,
              .class_token = features.class_token,
              .tokens = cv::Mat_<schar>(features.tokens.size()),
              .rotation_logits = features.rotation_logits};
  cv::resize(features.rgb, study.picture, size, 0, 0, cv::INTER_AREA);
  study.object = view.object.sample(study.image_from_picture, size);
  if (cv::countNonZero(hardened(study.object)) == 0) study.object = 255;
  for (int i = 0; i < study.tokens.rows; ++i)
    cv::normalize(features.tokens.row(i), study.tokens.row(i), SCHAR_MAX, 0, cv::NORM_INF, CV_8S);
  return study;
}

}  // namespace

std::vector<Study> studies_of(FeatureExtractor& extractor, const GuidedImage& image, Looks looks,
                              const std::stop_token& stop) {
  const FinderOptions options;
  const ObjectView upright = find_object(extractor, image, options, stop);
  std::vector<Study> studies{study_of(upright, image.image.size())};
  for (int look = 1; looks == Looks::all_round && look < 8; ++look) {
    Crop crop = turned_crop(upright.features->crop.box(), options.close_up_patches, look);
    if (look >= kQuarterTurns)
      crop.image_from_crop = crop.image_from_crop * about(centre_of(crop.size()), scaling(-1, 1));
    studies.push_back(
        study_of(view_object(extractor, image, crop, upright.object, stop), image.image.size()));
  }
  return studies;
}

StudyView::StudyView(const Study& study)
    : image(study.image), image_from_picture(study.image_from_picture), picture{study.picture} {
  PatchFeatures features{.crop = {study.grid, resizing(picture.size(), study.grid * kPatchSide)},
                         .rgb = {},
                         .class_token = study.class_token,
                         .tokens = cv::Mat1f(study.tokens),
                         .object_logits = {},
                         .rotation_logits = study.rotation_logits};
  for (int i = 0; i < features.tokens.rows; ++i)
    cv::normalize(features.tokens.row(i), features.tokens.row(i));
  const Mask object(study.object, picture.size());
  const cv::Mat1f shares(features.by_patch(cv::Mat1f(study.object)) / 255);
  view = {std::make_shared<const PatchFeatures>(std::move(features)), object, object, shares};
}

}  // namespace ads
