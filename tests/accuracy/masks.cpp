#include <algorithm>
#include <cstdio>

#include "core/run/pair_result.h"
#include "tests/accuracy/experiments.h"
#include "tests/accuracy/outlined.h"
#include "tests/support/known_pose.h"

namespace ads::test {
namespace {

cv::Mat1b automatic_mask(Engine& engine, const cv::Mat3b& rgb) {
  return align(engine, inputs_of(rgb, rgb)).source_mask.at_image_size();
}

void print_iou(const char* title, const std::vector<double>& values) {
  if (!values.empty())
    std::printf("%s: %zu, IoU %.3f\n", title, values.size(), cv::mean(values)[0]);
}

double iou_on(Engine& engine, const LabelledPhoto& labelled) {
  const LabelledPixels photo = load_labelled(labelled);
  return overlap(automatic_mask(engine, photo.rgb), photo.object);
}

void on_ecssd(Engine& engine, int count) {
  std::vector<double> all;
  for (const OutlinedObject& photo : last_of_ecssd(count))
    all.push_back(photo.iou(automatic_mask(engine, photo.rgb)));
  print_iou("Held-out ECSSD photographs", all);
}

void on_spair(Engine& engine, int count) {
  const PairList list = spair_validation();
  std::vector<double> all(std::min<size_t>(count, list.rows.size()));
  for (size_t i = 0; i < all.size(); ++i) {
    const size_t row = i * list.rows.size() / all.size();
    all[i] = spair_source(list, row).iou(
        align(engine, read_inputs(list, row)).source_mask.at_image_size());
  }
  print_iou("SPair-71k pairs, the source's mask", all);
  std::printf("  %td of them have an IoU of 0.5 or more\n",
              std::ranges::count_if(all, [](double iou) { return iou >= 0.5; }));
}

void on_caltech(Engine& engine, int count) {
  const std::vector<LabelledPhoto> photos = held_out_caltech();
  std::vector<double> all(std::min<size_t>(count, photos.size()));
  for (size_t i = 0; i < all.size(); ++i)
    all[i] = iou_on(engine, photos[i * photos.size() / all.size()]);
  print_iou("Caltech-101 photographs of held-out classes", all);
}

}  // namespace

void automatic_masks(Engine& engine, int count) {
  on_ecssd(engine, count);
  on_spair(engine, 2 * count);
  on_caltech(engine, count);
}

}  // namespace ads::test
