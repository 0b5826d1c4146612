#include <cstdio>
#include <map>

#include <QFileInfo>

#include <opencv2/imgproc.hpp>

#include "core/image/image_file.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"
#include "tests/support/known_pose.h"

namespace ads::test {
namespace {

constexpr int kTrainedOn = 50;  // As in models/voc_training_list.py.

cv::Mat1b automatic_mask(Engine& engine, const cv::Mat3b& rgb) {
  return align(engine, inputs_of(rgb, rgb)).source_mask.at_image_size();
}

// Whether one connected region of one class holds nine tenths of all that is labelled.
bool has_one_region(const cv::Mat1b& classes, const cv::Mat1b& object) {
  double largest = 0;
  for (int label = 1; label <= 20; ++label) {
    cv::Mat1b region;
    cv::dilate(classes == label, region, cv::Mat(), {-1, -1}, 6);  // Across the void outline.
    cv::Mat1i pieces;
    for (int piece = cv::connectedComponents(region, pieces) - 1; piece > 0; --piece) {
      largest = std::max<double>(largest, cv::countNonZero((pieces == piece) & (classes == label)));
    }
  }
  return largest >= 0.9 * cv::countNonZero(object);
}

void print_iou(const char* title, const std::vector<double>& values) {
  if (!values.empty())
    std::printf("%s: %zu, IoU %.3f\n", title, values.size(), cv::mean(values)[0]);
}

double iou_on(Engine& engine, const LabelledPhoto& labelled) {
  const LabelledPixels photo = load_labelled(labelled);
  return overlap(automatic_mask(engine, photo.rgb), photo.object);
}

void on_willow(Engine& engine) {
  const QString masks = project_path("build/willow-masks");
  if (!QFileInfo::exists(masks)) {
    std::puts("PF-WILLOW is left out until tests/accuracy/outline_willow.py has outlined it.");
    return;
  }
  std::map<QString, std::vector<double>> by_class;
  for (const LabelledPhoto& photo : find_labelled_photos(masks)) {
    by_class["all"].push_back(iou_on(engine, photo));
    by_class[photo.category.section('(', 0, 0)].push_back(by_class["all"].back());
  }
  for (const auto& [name, values] : by_class) print_iou(qPrintable("PF-WILLOW, " + name), values);
}

void on_voc(Engine& engine, int count) {
  std::vector<double> all;
  std::vector<double> single;
  for (const QString& path : voc_photos().mid(kTrainedOn, count)) {
    const RawImage labels = read_raw_image(
        QString(path).replace("JPEGImages", "SegmentationClass").replace(".jpg", ".png"));
    const cv::Mat1b classes = labels.values;
    const cv::Mat1b known(classes != 255);
    const cv::Mat1b object((classes != 0) & known);
    all.push_back(overlap(cv::Mat1b(automatic_mask(engine, read_image(path).rgb) & known), object));
    if (has_one_region(classes, object)) single.push_back(all.back());
  }
  print_iou("Held-out VOC photographs with one labelled region", single);
  print_iou("All held-out VOC photographs, against all their objects", all);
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
  on_willow(engine);
  on_voc(engine, count);
  on_caltech(engine, count);
}

}  // namespace ads::test
