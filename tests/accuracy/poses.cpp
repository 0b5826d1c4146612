#include <cmath>
#include <cstdio>

#include "core/image/image_file.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/known_pose.h"

namespace ads::test {
namespace {

void run_poses(Engine& engine, int count, const char* title,
               const std::function<Affine(cv::Size, cv::RNG&)>& draw) {
  const QStringList photos = voc_photos();
  cv::RNG random(7);
  std::array<std::vector<double>, 4> errors;
  int recovered = 0;
  int confidently_wrong = 0;
  for (int i = 0; i < count; ++i) {
    const cv::Mat3b photo = read_image(photos[i % photos.size()]).rgb;
    const Affine truth = draw(photo.size(), random);
    const Comparison result = compare(engine, inputs_of(photo, moved(photo, truth)));
    const PoseError error = pose_error(result, truth);
    errors[0].push_back(error.degrees);
    errors[1].push_back(100 * error.area);
    errors[2].push_back(error.shift);
    errors[3].push_back(result.measures.object.d.value_or(1));
    if (error.degrees <= 5 && error.area <= 0.15 && error.shift <= 0.03) {
      ++recovered;
      continue;
    }
    confidently_wrong += result.reliable() ? 1 : 0;
    std::printf("  missed %s at area %.2f: %.1f°, %.0f%%, %.3f, %s\n",
                qPrintable(photos[i % photos.size()].section('/', -1)), truth.determinant(),
                error.degrees, 100 * error.area, error.shift,
                result.reliable() ? "reliable" : "unreliable");
  }
  std::printf("%s: %d of %d within 5°, 15%% and 0.03; %d of the rest called reliable\n", title,
              recovered, count, confidently_wrong);
  std::printf("  median errors: %.3f°, %.3f%% in area, %.5f in t; median d %.5f\n",
              median(errors[0]), median(errors[1]), median(errors[2]), median(errors[3]));
}

Point any_shift(cv::RNG& random) {
  return {random.uniform(-0.1, 0.1), random.uniform(-0.1, 0.1)};
}

}  // namespace

void known_poses(Engine& engine, int count) {
  run_poses(engine, count, "Any pose", [](cv::Size size, cv::RNG& random) {
    const double scale = std::pow(5, random.uniform(-0.5, 0.5));
    const double degrees = random.uniform(-180.0, 180.0);
    const bool mirrored = random.uniform(0, 2) == 1;
    return posed(size, scale, degrees, any_shift(random), mirrored);
  });
  run_poses(engine, (count + 3) / 4, "Gentle poses", [](cv::Size size, cv::RNG& random) {
    const double scale = random.uniform(0.7, 1.1);
    const double degrees = random.uniform(-25.0, 25.0);
    return posed(size, scale, degrees, any_shift(random));
  });
}

}  // namespace ads::test
