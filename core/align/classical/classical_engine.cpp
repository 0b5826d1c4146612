#include "core/align/classical/classical_engine.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/align/fit/warp_fit.h"
#include "core/base/cancel.h"
#include "core/base/content_cache.h"
#include "core/image/regions.h"
#include "core/image/resample.h"
#include "core/match/sift_match.h"

namespace ads {
namespace {

struct ClassicalOptions {
  // More than the dino engine looks for, since nothing else finds the pose.
  SiftOptions sift = {.pixels = 400'000, .count = 2000};
  double tolerance = 5;  // Wide enough for matches that only a spline explains.
  FitOptions fit = {.match_reach = 8};
  int grab_cut_side = 200;       // In pixels. GrabCut's time grows with their number.
  double grab_cut_reach = 0.25;  // How far beyond the matches the object may be, by their size.
  double decisive_matches =
      12;  // Confidence is one half at this many, or fewer if the edges agree.
};
constexpr ClassicalOptions kClassical;

// The hull of `points`, with its edge moved by GrabCut onto the object's.
Mask object_around(const cv::Mat3b& rgb, const std::vector<Point>& points) {
  const cv::Size size = reduced(rgb.size(), kClassical.grab_cut_side);
  std::vector<cv::Point> corners(points.size());
  std::ranges::transform(points, corners.begin(), resizing(size, rgb.size()));
  std::vector<cv::Point> hull;
  cv::convexHull(corners, hull);
  cv::Mat1b within(size, 0);
  cv::fillConvexPoly(within, hull, 255);

  cv::Mat1b labels(size, cv::GC_PR_BGD);
  const double reach = kClassical.grab_cut_reach * std::sqrt(cv::countNonZero(within));
  labels.setTo(cv::GC_BGD, ~dilated(within, reach));
  labels.setTo(cv::GC_PR_FGD, within);
  for (const cv::Point& corner : corners) cv::circle(labels, corner, 1, cv::GC_FGD, cv::FILLED);
  const cv::Mat1b cut = grab_cut(rgb, labels).pixels();
  // A match just beside the object would stay as a speck in the background.
  constexpr double kLeastPiece = 0.01;
  cv::Mat1b pieces(size, 0);
  for (const cv::Mat1b& piece : components_of(cut > 127, kLeastPiece * cv::countNonZero(within)))
    pieces |= piece;
  return {cv::Mat1b(cut & dilated(pieces, 2)), rgb.size()};
}

class ClassicalEngine : public Engine {
 public:
  EngineInfo info() const override { return {"classical"}; }

  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override {
    SiftFeatures own = sift_of(source, guidance.source_box, control);
    if (guidance.source_mask) own = own.within(*guidance.source_mask);
    SiftFeatures others = sift_of(target, guidance.target_box, control);
    if (guidance.target_mask) others = others.within(*guidance.target_mask);
    const std::optional<SiftPose> pose = match_sift(
        own, others, {.tolerance = kClassical.tolerance, .no_mirror = guidance.no_mirror});
    if (!pose) return {.doubts = {Doubt::no_common_object}};
    if (control.pose_found) control.pose_found(pose->source_from_target);

    std::vector<Point> in_source;
    std::vector<Point> in_target;
    for (const Match& match : pose->inliers) {
      in_source.push_back(match.in_source);
      in_target.push_back(match.in_target);
    }
    Estimate result{.source_mask = guidance.source_mask ? *guidance.source_mask
                                                        : object_around(source.rgb, in_source),
                    .target_mask = guidance.target_mask ? *guidance.target_mask
                                                        : object_around(target.rgb, in_target)};
    const Mask mask = result.source_mask.empty() ? Mask::whole(source.size()) : result.source_mask;

    Cues cues{{source, target}, {mask, {}}, pose->inliers, {}, pose->plane};
    for (Match& match : cues.matches) match.weight = 1.0 / static_cast<double>(cues.matches.size());
    WarpFit fit(pose->source_from_target, cues, kClassical.fit, control.stop);
    fit.fit_fine_levels();
    result.source_from_target = fit.warp();

    const double evidence = static_cast<double>(pose->inliers.size()) /
                            kClassical.decisive_matches *
                            std::clamp(2.5 * fit.edge_agreement(), 0.2, 2.0);
    result.confidence = evidence * evidence / (1 + evidence * evidence);
    return result;
  }

 private:
  SiftFeatures sift_of(const Image& image, const std::optional<cv::Rect2d>& box,
                       const Control& control) {
    throw_if_stopped(control.stop);
    const auto features =
        sift_.get(content_key(image.rgb), [&] { return find_sift(image.rgb, kClassical.sift); });
    return box ? features->within(Mask::of_box(*box, image.size())) : *features;
  }

  ContentCache<SiftFeatures> sift_{128};
};

}  // namespace

std::unique_ptr<Engine> make_classical_engine() {
  return std::make_unique<ClassicalEngine>();
}

}  // namespace ads
