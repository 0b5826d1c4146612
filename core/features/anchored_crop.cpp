#include "core/features/anchored_crop.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace ads {
namespace {

constexpr double kPitchesPerOctave = 8;

// Where the profile's wave of length `pitch` has a crest. The window keeps the ends out of it.
double crest_of(const std::vector<double>& profile, double pitch) {
  const auto count = static_cast<double>(profile.size());
  const double mean = cv::mean(profile)[0];
  std::complex<double> wave;
  for (int i = 0; i < std::ssize(profile); ++i) {
    const double window = std::pow(std::sin(CV_PI * (i + 0.5) / count), 2);
    wave += std::polar(window, 2 * CV_PI * i / pitch) * (profile[i] - mean);
  }
  return std::arg(wave) / (2 * CV_PI) * pitch;
}

// Patches along one axis.
struct PatchRun {
  double start = 0;
  double pitch = 1;
  int count = 1;
};

PatchRun run_over(const std::vector<double>& profile, double from, double to, double patches,
                  Framing framing) {
  const double pitch = std::exp2(std::round(kPitchesPerOctave * std::log2((to - from) / patches)) /
                                 kPitchesPerOctave);
  const double crest = crest_of(profile, pitch);
  const auto left_out = [&](bool at_edge) {
    return at_edge && framing == Framing::close_up ? 0 : 0.5;
  };
  const int first = cvFloor((from - crest) / pitch + left_out(from < 0));
  const int end =
      cvCeil((to - crest) / pitch - left_out(to > static_cast<double>(profile.size() - 1)));
  return {crest + first * pitch, pitch, std::max(1, end - first)};
}

}  // namespace

Profiles profiles_of(const cv::Mat3b& rgb) {
  std::vector<int> columns(rgb.cols);
  Profiles profiles;
  for (int y = 0; y < rgb.rows; ++y) {
    const cv::Vec3b* pixels = rgb[y];
    int row = 0;
    for (int x = 0, width = rgb.cols; x < width; ++x) {
      const int brightness = pixels[x][0] + pixels[x][1] + pixels[x][2];
      columns[x] += brightness;
      row += brightness;
    }
    profiles[1].push_back(static_cast<double>(row) / rgb.cols);
  }
  for (const int column : columns) profiles[0].push_back(static_cast<double>(column) / rgb.rows);
  return profiles;
}

Crop anchored_crop(const Profiles& image, const cv::Rect2d& box, int patches, Framing framing) {
  const double aspect = std::clamp(box.width / box.height, 1 / kLongestCrop, kLongestCrop);
  const PatchRun x = run_over(image[0], box.x, box.br().x, std::sqrt(patches * aspect), framing);
  const PatchRun y = run_over(image[1], box.y, box.br().y, std::sqrt(patches / aspect), framing);
  const cv::Size grid(x.count, y.count);
  return {grid, box_from_pixels({x.start, y.start, x.count * x.pitch, y.count * y.pitch},
                                grid * kPatchSide)};
}

}  // namespace ads
