#include "core/analysis/atlas/example_check.h"

#include <set>

#include <opencv2/imgproc.hpp>

#include "core/analysis/atlas/landmark_scheme.h"
#include "core/base/sampling.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// Scores count standard errors above the contrast that points meet by chance.
constexpr double kMarkedScore = 3.2;
// The best of many shifts or scales is high by chance too.
constexpr double kMarkedScoreOfSearch = 5.2;

// Another way to read a file's points.
struct PointReading {
  Affine meant_from_given;
  QString cause;
  bool searched = false;
};

// An image at a small size, and where points fall on it.
class PointEvidence {
 public:
  PointEvidence(const Image& image, std::vector<Point> points,
                const std::vector<std::vector<Point>>& outlines) {
    constexpr int kSide = 512;
    constexpr size_t kMostPoints = 64;
    constexpr double kMargin = 0.04;
    const cv::Size size = reduced(image.size(), kSide);
    small_from_image_ = resizing(size, image.size());
    points_ = evenly_spaced(placed_points(std::move(points)), kMostPoints);

    cv::Mat1b object(size, 0);
    for (std::vector<Point> outline : outlines) {
      std::ranges::transform(outline, outline.begin(), small_from_image_);
      object |= filled_polygon(outline, size);
    }
    if (cv::countNonZero(object) == 0) object = 255;
    on_object_ = depth_within(object == 0) < kMargin * 2 * region_radius(object) + 1;
    contrast_ = local_contrast(resized(image.rgb, size));
    cv::Scalar mean;
    cv::Scalar deviation;
    // Without outlines, a plain background must not make chance look rare.
    cv::meanStdDev(contrast_, mean, deviation,
                   outlines.empty() ? cv::Mat1b(cv::abs(contrast_) > 0.1) : on_object_);
    contrast_ /= std::max(deviation[0], 0.1);
  }

  const std::vector<Point>& points() const { return points_; }

  double score(const Affine& meant_from_given) const {
    // Points that lie together or along curves are not independent.
    constexpr size_t kMostIndependent = 48;
    constexpr double kCell = 8;
    const Affine small_from_given = small_from_image_ * meant_from_given;
    std::set<std::pair<int, int>> cells;
    for (const Point& p : points_) {
      const cv::Point cell = pixel_of(small_from_given(p) / kCell);
      cells.emplace(cell.x, cell.y);
    }
    return mean_at(contrast_, small_from_given) *
           std::sqrt(std::min(cells.size(), kMostIndependent));
  }

  // Programs differ by a pixel in where they count from.
  double best_score_near(const Affine& meant_from_given) const {
    double best = -HUGE_VAL;
    for (const double y : {-1, 0, 1}) {
      for (const double x : {-1, 0, 1}) {
        const Point nudge = Point(x, y) / small_from_image_.mean_scale();
        best = std::max(best, score(translation(nudge) * meant_from_given));
      }
    }
    return best;
  }

  double share_off(const Affine& meant_from_given) const {
    return 1 - mean_at(on_object_, small_from_image_ * meant_from_given) / 255;
  }

  // Of all that keep the points within the image.
  Affine best_shift() const {
    std::vector<cv::Point> pixels;
    pixels.reserve(points_.size());
    for (const Point& p : points_) pixels.push_back(pixel_of(small_from_image_(p)));
    const cv::Rect box = cv::boundingRect(pixels);
    const cv::Size room = contrast_.size() - box.size() + cv::Size(1, 1);
    if (room.empty()) return {};
    cv::Mat1f sum(room, 0.0F);
    for (const cv::Point& pixel : pixels) sum += contrast_(cv::Rect(pixel - box.tl(), room));
    cv::Point best;
    cv::minMaxLoc(sum, nullptr, nullptr, nullptr, &best);
    return translation(Point(best - box.tl()) / small_from_image_.mean_scale());
  }

 private:
  // The logarithm of the local variance, less its mean nearby.
  static cv::Mat1f local_contrast(const cv::Mat3b& rgb) {
    constexpr double kNoise = 4;
    const auto blurred = [](const cv::Mat& values, double sigma) {
      cv::Mat1f result;
      cv::GaussianBlur(values, result, {}, sigma);
      return result;
    };
    cv::Mat1f grey;
    cv::cvtColor(cv::Mat3f(rgb), grey, cv::COLOR_RGB2GRAY);
    const cv::Mat1f mean = blurred(grey, 2);
    cv::Mat1f level;
    cv::log(blurred(grey.mul(grey), 2) - mean.mul(mean) + kNoise, level);
    return cv::Mat1f(level - blurred(level, 8));
  }

  static cv::Point pixel_of(Point p) {
    constexpr double kFar = 1e4;
    return {cvRound(std::clamp(p.x, -kFar, kFar)), cvRound(std::clamp(p.y, -kFar, kFar))};
  }

  // It is 0 beyond the image.
  template <typename Value>
  double mean_at(const cv::Mat_<Value>& map, const Affine& small_from_given) const {
    double sum = 0;
    for (const Point& p : points_) {
      const cv::Point pixel = pixel_of(small_from_given(p));
      if (cv::Rect({}, map.size()).contains(pixel)) sum += map(pixel);
    }
    return sum / static_cast<double>(points_.size());
  }

  Affine small_from_image_;
  std::vector<Point> points_;
  cv::Mat1f contrast_;
  cv::Mat1b on_object_;
};

// Read off what the orientation does to a tiny picture.
Affine upright_from_stored(Orientation orientation, cv::Size upright) {
  const cv::Mat2d stored =
      (cv::Mat2d(2, 2) << cv::Vec2d(0, 0), cv::Vec2d(1, 0), cv::Vec2d(0, 1), cv::Vec2d(1, 1));
  const cv::Mat2d turned = orientation.upright(stored);
  const cv::Vec2d across = turned(0, 1) - turned(0, 0);
  const cv::Vec2d down = turned(1, 0) - turned(0, 0);
  const Affine turn{{across[0], across[1], down[0], down[1]}, {}};
  return translation(centre_of(upright)) * turn *
         translation(-centre_of(orientation.upright(upright)));
}

std::vector<PointReading> other_conventions(const ImageFile& file, std::optional<double> scale) {
  const cv::Size size = file.image.size();
  const double height = size.height;
  const Affine y_from_top = translation({0, height}) * scaling(1, -1);
  std::vector<PointReading> readings;
  if (file.orientation.changes_anything()) {
    const Affine upright = upright_from_stored(file.orientation, size);
    const QString cause =
        QString(
            "They seem to belong to the stored pixels, before the image's EXIF orientation (%1). "
            "Remove that orientation, or digitise the upright image.")
            .arg(file.orientation.text());
    readings.push_back(
        {upright * translation({0, file.orientation.upright(size).height - height}), cause});
    readings.push_back({upright * y_from_top, cause});
  }
  readings.push_back(
      {y_from_top,
       "They seem to count y from the wrong edge. A TPS file must count it up from the bottom, and "
       "a table must count y down from the top. Replace each y by the image's height less y."});
  if (scale) {
    readings.push_back(
        {about({0, height}, scaling(1 / *scale, 1 / *scale)),
         "They seem to be in the units of SCALE=, such as millimetres. They must be in pixels."});
  }
  return readings;
}

std::vector<PointReading> searched_readings(const PointEvidence& evidence, double height) {
  constexpr int kSteps = 800;
  constexpr double kStep = 0.003;
  Affine resizing;
  double best = -HUGE_VAL;
  for (int step = -kSteps; step <= kSteps; ++step) {
    const Affine tried =
        about({0, height}, scaling(std::exp(step * kStep), std::exp(step * kStep)));
    if (const double score = evidence.score(tried); score > best) {
      best = score;
      resizing = tried;
    }
  }
  const Affine shift = evidence.best_shift();
  return {
      {shift,
       QString("They seem to be shifted, as by a crop or by StereoMorph's export. They would fit "
               "with about %1 added to x and %2 to y.")
           .arg(cvRound(shift.offset.x))
           .arg(cvRound(-shift.offset.y)),
       true},
      {resizing,
       QString("They seem to be scaled, or to belong to a copy at another resolution. They would "
               "fit if multiplied by about %1.")
           .arg(resizing.mean_scale(), 0, 'g', 3),
       true}};
}

// The cause of the reading that fits clearly better than the points as given; empty for none.
QString better_reading(const PointEvidence& evidence, const std::vector<PointReading>& readings) {
  constexpr double kClearly = 1.7;
  constexpr double kLeastMove = 0.08;
  const double given = evidence.best_score_near({});
  const double off = evidence.share_off({});
  const double spread = spread_of(evidence.points());
  QString cause;
  double best = 0;
  for (const auto& [meant_from_given, its_cause, searched] : readings) {
    const double score = evidence.best_score_near(meant_from_given);
    const double its_off = evidence.share_off(meant_from_given);
    const bool moves = std::ranges::any_of(evidence.points(), [&, &to = meant_from_given](Point p) {
      return cv::norm(to(p) - p) > kLeastMove * spread;
    });
    const double lead =
        score - (searched ? kMarkedScoreOfSearch : kMarkedScore) + (its_off < off - 0.05 ? 1 : 0);
    if (!moves || score < kClearly * given || its_off > off + 0.1 || lead <= best) continue;
    best = lead;
    cause = its_cause;
  }
  return cause;
}

}  // namespace

ExampleCheck check_example(const ImageFile& file, const std::vector<Point>& points,
                           const std::vector<std::vector<Point>>& outlines,
                           std::optional<double> scale) {
  // Fewer fit somewhere by chance.
  constexpr size_t kLeastForContrast = 6;
  const PointEvidence evidence(file.image, points, outlines);
  const size_t count = evidence.points().size();
  if (count == 0) return {};
  const double given = evidence.best_score_near({});
  const std::vector<PointReading> conventions = other_conventions(file, scale);
  if (count >= kLeastForContrast) {
    std::vector<PointReading> readings;
    if (!outlines.empty() && given < kMarkedScoreOfSearch)
      readings = searched_readings(evidence, file.image.size().height);
    readings.insert(readings.end(), conventions.begin(), conventions.end());
    if (QString cause = better_reading(evidence, readings); !cause.isEmpty())
      return {std::move(cause)};
  }

  const double off = evidence.share_off({});
  // One may be on a tail or a feeler that the outline misses.
  const bool many_off = off > 0.99 || (off > 0.33 && off * static_cast<double>(count) > 1.5);
  if (!many_off) return {};
  if (given >= kMarkedScore) return {{}, off > 0.5};
  for (const PointReading& reading : conventions) {
    if (evidence.share_off(reading.meant_from_given) < 0.05) return {reading.cause};
  }
  return {
      "Many lie off it. They may be shifted or scaled, or belong to another photograph or to "
      "another object in this one."};
}

QString unsuited_example(const LandmarkExample& example, const QString& fault) {
  return QString("The points of “%1” do not suit its object. %2").arg(example.image, fault);
}

}  // namespace ads
