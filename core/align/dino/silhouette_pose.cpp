#include "core/align/dino/silhouette_pose.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/align/pose_search.h"

namespace ads {

std::optional<Affine> silhouette_pose(const BySide<Mask>& masks, const Affine& rival, double share,
                                      bool no_mirror) {
  constexpr int kSide = 48;
  constexpr int kStepDegrees = 6;
  constexpr double kNearCosine = 0.9;
  const cv::Size size(kSide, kSide);
  // Each object is centred, and has the same RMS radius.
  const auto image_from_view = by_side([&](Side side) {
    const cv::Moments moments = cv::moments(masks[side].pixels());
    const double radius = std::sqrt((moments.mu20 + moments.mu02) / moments.m00);
    const double scale = 4.5 * radius / kSide;
    return resizing(masks[side].image_size(), masks[side].pixels().size()) *
           translation(Point(moments.m10, moments.m01) / moments.m00) * scaling(scale, scale) *
           translation(-centre_of(size));
  });
  const auto views =
      by_side([&](Side side) { return masks[side].sample(image_from_view[side], size); });

  Affine best;
  double least = HUGE_VAL;
  double least_near_rival = HUGE_VAL;
  for (int mirrored = 0; mirrored < (no_mirror ? 1 : 2); ++mirrored) {
    for (int degrees = 0; degrees < 360; degrees += kStepDegrees) {
      const Affine turn = about(centre_of(size), rotation(degrees) * scaling(1 - 2 * mirrored, 1));
      const auto& [m, offset] = turn;
      cv::Mat1b turned;
      cv::warpAffine(views.source, turned,
                     cv::Matx23d(m(0, 0), m(0, 1), offset.x, m(1, 0), m(1, 1), offset.y), size,
                     cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
      const double apart = cv::norm(turned, views.target, cv::NORM_L1);
      const Affine pose = image_from_view.source * turn * image_from_view.target.inverse();
      if (const Affine change = rival.inverse() * pose;
          change.determinant() > 0 && uprightness(change) > kNearCosine) {
        least_near_rival = std::min(least_near_rival, apart);
      } else if (apart < least) {
        least = apart;
        best = pose;
      }
    }
  }
  return least < share * least_near_rival ? std::optional(best) : std::nullopt;
}

}  // namespace ads
