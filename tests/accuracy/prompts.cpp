#include <cstdio>
#include <set>

#include <opencv2/imgproc.hpp>

#include "core/base/stopwatch.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/known_pose.h"

namespace ads::test {
namespace {

// Where a user would click: as far from the outline as can be.
Point deepest_point(const cv::Mat1b& object) {
  cv::Mat1b framed;
  cv::copyMakeBorder(object, framed, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::Mat1f depth;
  cv::distanceTransform(framed, depth, cv::DIST_L2, 3);
  cv::Point deepest;
  cv::minMaxLoc(depth, nullptr, nullptr, nullptr, &deepest);
  return deepest - cv::Point(1, 1);
}

void score_prompts(Engine& engine, const char* title, const std::vector<OutlinedObject>& photos) {
  cv::Vec3d sums;
  std::vector<double> encoding;
  std::vector<double> answering;
  for (const OutlinedObject& photo : photos) {
    const Image image{photo.rgb};
    const Prompt box{Mask(photo.object, image.size()).box()};
    const Stopwatch watch;
    engine.prepare_selection(image, {});
    encoding.push_back(watch.seconds());
    const Mask clicked = engine.select(image, {.clicks = {{deepest_point(photo.object)}}}, {}).mask;
    answering.push_back(watch.seconds() - encoding.back());
    sums += cv::Vec3d(photo.iou(engine.select(image, box, {}).mask.at_image_size()),
                      photo.iou(clicked.at_image_size()),
                      photo.iou(select_by_colour(photo.rgb, box).mask.at_image_size()));
  }
  sums /= static_cast<double>(photos.size());
  std::printf("%s: %zu, IoU %.3f from a box, %.3f from a click, %.3f from a box by GrabCut\n",
              title, photos.size(), sums[0], sums[1], sums[2]);
  std::printf("  median times: %.2f s to encode, %.0f ms for a click\n", median(encoding),
              1000 * median(answering));
}

}  // namespace

void prompted_masks(Engine& engine, int count) {
  score_prompts(engine, "ECSSD", last_of_ecssd(count));

  const PairList list = spair_validation();
  std::vector<size_t> rows;
  std::set<QString> seen;
  for (size_t row = 0; row < list.rows.size(); ++row) {
    if (seen.insert(list.rows[row].source).second) rows.push_back(row);
  }
  std::vector<OutlinedObject> photos(std::min<size_t>(count, rows.size()));
  for (size_t i = 0; i < photos.size(); ++i)
    photos[i] = spair_source(list, rows[i * rows.size() / photos.size()]);
  std::erase_if(photos,
                [](const OutlinedObject& photo) { return cv::countNonZero(photo.object) == 0; });
  score_prompts(engine, "SPair-71k", photos);
}

}  // namespace ads::test
