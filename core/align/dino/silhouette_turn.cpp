#include "core/align/dino/silhouette_turn.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace ads {
namespace {

// Each silhouette is centred in a small square, with the same area.
constexpr int kSquareSide = 48;
constexpr double kArea = 400;
constexpr int kAngleStep = 10;
constexpr int kSameAngle = 30;

cv::Mat1b centred(const Mask& mask, const cv::Matx22d& turn) {
  const cv::Mat1b& pixels = mask.pixels();
  const double area = cv::mean(pixels)[0] / 255 * mask.image_size().area();
  const double scale = std::sqrt(area / kArea / std::abs(cv::determinant(turn)));
  return mask.sample(translation(mask.centroid()) * Affine{scale * turn, {}} *
                         translation(-centre_of({kSquareSide, kSquareSide})),
                     {kSquareSide, kSquareSide});
}

}  // namespace

double gain_from_turning(const Mask& source, const Mask& target, const Affine& source_from_target) {
  // Only the pose's angle and hand count: a wrong one is often squashed to fit.
  cv::Matx21d sizes;
  cv::Matx22d left;
  cv::Matx22d right;
  cv::SVD::compute(source_from_target.linear, sizes, left, right);
  const cv::Mat1b own = centred(source, left * right);
  const cv::Mat1b other = centred(target, cv::Matx22d::eye());

  double as_posed = 0;
  double turned = 0;
  for (int degrees = -180; degrees < 180; degrees += kAngleStep) {
    cv::Mat1b view;
    cv::warpAffine(other, view, cv::getRotationMatrix2D(centre_of(other.size()), degrees, 1),
                   other.size());
    double& best = std::abs(degrees) <= kSameAngle ? as_posed : turned;
    best = std::max(best, overlap(own, view));
    cv::flip(view, view, 1);
    if (std::abs(degrees) > kSameAngle) turned = std::max(turned, overlap(own, view));
  }
  return turned - as_posed;
}

bool stands_upright(const Affine& source_from_target, const Evidence& evidence,
                    const BySide<ObjectView>& views, const DinoOptions& options) {
  return evidence.uprightness >= options.least_uprightness &&
         (evidence.silhouettes >= options.convincing_overlap ||
          gain_from_turning(views.source.object, views.target.object, source_from_target) <=
              options.notable_gain);
}

}  // namespace ads
