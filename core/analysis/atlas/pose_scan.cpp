#include "core/analysis/atlas/pose_scan.h"

#include <opencv2/imgproc.hpp>

#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// The object's size while it is sought, in pixels.
constexpr double kScanSize = 16;

// The template's object with a rim of its background, small and turned.
struct TurnedObject {
  Affine template_from_patch;
  cv::Mat3f colours;
  cv::Mat1f counted;
};

struct ScannedPose {
  std::optional<Affine> pose;
  double score = 0;
};

std::vector<TurnedObject> turned_objects(const Atlas& atlas, bool may_mirror) {
  constexpr int kStep = 15;
  constexpr double kRim = 2;
  const cv::Rect2d box = atlas.mask().box();
  const double shrink = atlas.size() / kScanSize;
  const int side = cvCeil(std::hypot(box.width, box.height) / shrink + 2 * kRim);
  std::vector<TurnedObject> objects;
  for (int degrees = 0; degrees < (may_mirror ? 720 : 360); degrees += kStep) {
    const Affine template_from_patch = translation((box.tl() + box.br()) / 2) *
                                       scaling(degrees < 360 ? shrink : -shrink, shrink) *
                                       rotation(degrees) * translation(-centre_of({side, side}));
    const cv::Mat1b counted =
        dilated(atlas.mask().sample(template_from_patch, {side, side}) > 0, kRim);
    objects.push_back({template_from_patch,
                       cv::Mat3f(resample(atlas.image().rgb, template_from_patch, {side, side})),
                       cv::Mat1f(cv::Mat1f(counted) / 255)});
  }
  return objects;
}

}  // namespace

std::optional<Affine> scan_poses(const Atlas& atlas, const Image& image, double scale,
                                 bool may_mirror) {
  constexpr double kMostSide = 400;
  constexpr double kLeadOfOtherSide = 0.15;
  const std::vector<TurnedObject> objects = turned_objects(atlas, may_mirror);
  const int border = objects.front().colours.cols / 2;
  ScannedPose plain;
  ScannedPose mirrored;
  // A fit that has gone wrong has often taken several things for one, and so is too large.
  for (const double factor : {0.43, 0.5, 0.57, 0.66, 0.75, 0.87, 1.0, 1.15, 1.33}) {
    const double shrink = factor * scale * atlas.size() / kScanSize;
    const cv::Size2d small = cv::Size2d(image.size()) / shrink;
    const double longer = std::max(small.width, small.height);
    if (longer > kMostSide || longer < kScanSize / 2) continue;
    const Affine image_from_scene = scaling(shrink, shrink) * translation(Point(-border, -border));
    cv::Mat3f scene(resample(image.rgb, image_from_scene,
                             cv::Size(small) + cv::Size(2 * border + 1, 2 * border + 1)));
    // With this noise, a plain background correlates with nothing, in place of 0/0.
    cv::Mat3f noise(scene.size());
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(4));
    scene += noise - cv::mean(scene);
    for (const auto& [template_from_patch, colours, counted] : objects) {
      cv::Mat1f scores;
      cv::matchTemplate(scene, colours, scores, cv::TM_CCOEFF_NORMED, counted);
      cv::patchNaNs(scores);
      double score = 0;
      cv::Point corner;
      cv::minMaxLoc(scores, nullptr, &score, nullptr, &corner);
      ScannedPose& best = template_from_patch.determinant() < 0 ? mirrored : plain;
      if (score > best.score)
        best = {image_from_scene * translation(corner) * template_from_patch.inverse(), score};
    }
  }
  if (!plain.pose || !mirrored.pose) return plain.pose ? plain.pose : mirrored.pose;
  // Where the two are a left and a right wing, that of the template's side need not be the better.
  const Point middle = atlas.mask().centroid();
  const bool apart =
      cv::norm((*plain.pose)(middle) - (*mirrored.pose)(middle)) > scale * atlas.size() / 2;
  return mirrored.score > plain.score + (apart ? kLeadOfOtherSide : 0) ? mirrored.pose : plain.pose;
}

}  // namespace ads
