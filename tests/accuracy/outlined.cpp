#include "tests/accuracy/outlined.h"

#include <QDir>

#include "core/image/image_file.h"
#include "core/image/mask_file.h"
#include "tests/support/fixtures.h"

namespace ads::test {

double OutlinedObject::iou(const cv::Mat1b& mask) const {
  return overlap(cv::Mat1b(mask & known), object);
}

std::vector<OutlinedObject> last_of_ecssd(int count) {
  const QDir images(data_path("ecssd/images"));
  const QStringList names = images.entryList(QDir::Files);
  std::vector<OutlinedObject> photos;
  for (const QString& name : names.last(std::min<qsizetype>({count, 100, names.size()}))) {
    const cv::Mat3b rgb = read_image(images.filePath(name)).rgb;
    const QString mask = data_path("ecssd/masks/" + QFileInfo(name).baseName() + ".png");
    photos.push_back(
        {rgb, read_mask_file(mask, rgb.size()).mask.at_image_size(), cv::Mat1b(rgb.size(), 255)});
  }
  return photos;
}

PairList spair_validation() {
  return open_pair_list(data_path("spair-71k"), {}, "val");
}

OutlinedObject spair_source(const PairList& list, size_t row) {
  const QStringList classes =
      QString(
          "aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse "
          "motorbike person pottedplant sheep sofa train tvmonitor")
          .split(' ');
  const PairRow& pair = list.rows.at(row);
  QString path = list.locate(pair.source);
  const cv::Mat3b rgb = read_image(path).rgb;
  const cv::Mat1b labels =
      read_raw_image(path.replace("JPEGImages", "Segmentation").replace(".jpg", ".png")).values;
  const cv::Mat1b box = Mask::of_box(pair.true_source_box.value(), rgb.size()).at_image_size();
  return {rgb, cv::Mat1b((labels == static_cast<double>(classes.indexOf(pair.category) + 1)) & box),
          cv::Mat1b(labels != 255)};
}

}  // namespace ads::test
