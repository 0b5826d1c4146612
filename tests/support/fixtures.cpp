#include "tests/support/fixtures.h"

#include <QDir>

#include <opencv2/imgproc.hpp>

#include "core/models/model_store.h"
#include "core/teapot/backdrop.h"

namespace ads::test {

QString project_path(const QString& relative) {
  return QDir(ADS_SOURCE_DIR).filePath(relative);
}

QString data_path(const QString& relative) {
  return QDir(qEnvironmentVariable("ADS_DATA", project_path("../shared/data"))).filePath(relative);
}

bool has_data() {
  return QFileInfo::exists(data_path("pf-willow/test_pairs_pf.csv"));
}

bool has_model() {
  return ModelStore().find(dinov2_model()).has_value();
}

QString failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return message_of(error);
  }
  return {};
}

Rendering teapot_picture(const TeapotView& view, cv::Size size, int backdrop_seed) {
  cv::RNG random(backdrop_seed);
  return render_teapot(teapot_mesh({}), view, random_backdrop(size, random));
}

cv::Mat3b textured_picture(cv::Size size, int seed) {
  cv::RNG random(seed);
  cv::Mat3b picture(size, cv::Vec3b(128, 128, 128));
  for (int i = 0; i < 600; ++i) {
    const cv::Point centre{random.uniform(0, size.width), random.uniform(0, size.height)};
    const int reach = 3 + size.width * 4 / (40 + i / 2);
    const cv::Size radii{random.uniform(2, reach), random.uniform(2, reach)};
    const double turn = random.uniform(0.0, 180.0);
    cv::ellipse(picture, centre, radii, turn, 0, 360, cv::Scalar(random_colour(random)), cv::FILLED,
                cv::LINE_AA);
  }
  return picture;
}

}  // namespace ads::test
