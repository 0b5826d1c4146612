#include "core/correct/landmark_fit.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/affine_fit.h"

namespace ads {
namespace {

// Lengths are shares of the object's longer side.
constexpr double kTrustedMiss = 0.2;
constexpr double kTrustedMissInDoubt = 0.05;
constexpr double kPullReach = 0.12;
constexpr double kLeastSpread = 0.04;
constexpr double kKnotClearance = 0.04;
constexpr int kKnotsAcross = 7;

Landmark mean_of(const std::vector<Landmark>& landmarks) {
  Landmark mean;
  for (const Landmark& landmark : landmarks) {
    for (const Side side : kSides) mean[side] += landmark[side] / double(landmarks.size());
  }
  return mean;
}

double squared_miss(const Affine& source_from_target, const std::vector<Landmark>& landmarks) {
  double sum = 0;
  for (const auto& [source, target] : landmarks) {
    sum += std::pow(cv::norm(source_from_target(target) - source), 2);
  }
  return sum;
}

// `start`, then the turn, uniform scale and shift that best bring it onto the landmarks. Landmarks
// that huddle together decide only the shift.
Affine adjusted(const Affine& start, const std::vector<Landmark>& landmarks, double size) {
  const Landmark mean = mean_of(landmarks);
  Point turn;
  double spread = 0;
  for (const auto& [source, target] : landmarks) {
    const Point from = start.linear * (target - mean.target);
    turn += Point(from.dot(source - mean.source), from.cross(source - mean.source));
    spread += from.dot(from);
  }
  const double least = landmarks.size() * std::pow(kLeastSpread * size, 2);
  turn = spread > least && cv::norm(turn) > least ? turn / spread : Point(1, 0);
  return translation(mean.source) *
         Affine{cv::Matx22d(turn.x, -turn.y, turn.y, turn.x) * start.linear, {}} *
         translation(-mean.target);
}

Affine implied_pose(const std::vector<Landmark>& landmarks, const Affine& found, double size) {
  if (landmarks.size() == 1) return adjusted(found, landmarks, size);
  const double scale = found.mean_scale();
  const double reflection = found.determinant() < 0 ? -1 : 1;
  Affine similar = adjusted(scaling(reflection * scale, scale), landmarks, size);
  // Points near one line fit mirrored or not, so a change of reflection must be clearly better.
  const Affine other = adjusted(scaling(-reflection * scale, scale), landmarks, size);
  if (2 * squared_miss(other, landmarks) + std::pow(kLeastSpread * size, 2) <
      squared_miss(similar, landmarks)) {
    similar = other;
  }

  // Weak matches from the similarity settle what the landmarks leave open.
  constexpr double kWeak = 0.02;
  std::vector<Match> matches;
  matches.reserve(landmarks.size() + 4);
  for (const auto& [source, target] : landmarks) matches.push_back({target, source});
  const Point corner = mean_of(landmarks).source - Point(size, size) / 2;
  for (const Point& p : lattice({corner, cv::Size2d(size, size)}, {2, 2})) {
    matches.push_back({similar.inverse()(p), p, kWeak});
  }
  return fit_affine(matches).value_or(similar);
}

// 1 while the median miss is one that is trusted, falling to 0 at twice that.
double trust_in(const Warp& found, const std::vector<Landmark>& landmarks, double size,
                bool doubted) {
  const double tolerance = size * (doubted ? kTrustedMissInDoubt : kTrustedMiss);
  std::vector<double> misses;
  misses.reserve(landmarks.size());
  for (const auto& [source, target] : landmarks) misses.push_back(cv::norm(found(target) - source));
  std::ranges::sort(misses);
  return std::clamp(2 - misses[(misses.size() - 1) / 2] / tolerance, 0.0, 1.0);
}

// Spreads what `base` misses at each landmark over its surroundings, with a Matérn 3/2 kernel.
template <typename Map>
std::vector<Point> pulled(const std::vector<Point>& points, const Map& base,
                          const std::vector<Landmark>& landmarks, double reach) {
  const auto pull = [reach](Point offset) {
    const double r = cv::norm(offset) / reach;
    return (1 + r) * std::exp(-r);
  };
  const int n = static_cast<int>(landmarks.size());
  cv::Mat1d system(n, n);
  cv::Mat1d misses(n, 2);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) system(i, j) = pull(landmarks[i].target - landmarks[j].target);
    const Point miss = landmarks[i].source - base(landmarks[i].target);
    misses(i, 0) = miss.x;
    misses(i, 1) = miss.y;
  }
  cv::Mat1d strengths;
  cv::solve(system, misses, strengths, cv::DECOMP_SVD);

  std::vector<Point> result;
  for (const Point& p : points) {
    result.push_back(base(p));
    for (int i = 0; i < n; ++i) {
      result.back() += pull(p - landmarks[i].target) * Point(strengths(i, 0), strengths(i, 1));
    }
  }
  return result;
}

bool near_any(Point in_target, const std::vector<Landmark>& landmarks, double distance) {
  return std::ranges::any_of(landmarks, [&](const Landmark& other) {
    return cv::norm(other.target - in_target) < distance;
  });
}

// A warp takes a point of the target to one place, so the first landmark there decides.
std::vector<Landmark> distinct_of(const std::vector<Landmark>& landmarks) {
  std::vector<Landmark> distinct;
  for (const Landmark& landmark : landmarks) {
    if (!near_any(landmark.target, distinct, 0.5)) distinct.push_back(landmark);
  }
  return distinct;
}

}  // namespace

Warp warp_through(const std::vector<Landmark>& landmarks, const Warp& found,
                  const cv::Rect2d& object_in_source, bool doubted) {
  const std::vector<Landmark> distinct = distinct_of(landmarks);
  if (distinct.empty()) return found;

  const double size = std::max(object_in_source.width, object_in_source.height);
  const double trust = trust_in(found, distinct, size, doubted);
  const Affine implied = implied_pose(distinct, found.affine, size);
  const auto base = [&](Point p) { return trust * found(p) + (1 - trust) * implied(p); };
  const Affine pose = trust > 0.5 ? found.affine : implied;
  const double size_in_target = size / pose.mean_scale();

  // On the engine's own knots, a landmark that agrees with it changes nothing.
  std::vector<Point> knots = found.spline.knots();
  if (knots.empty() || trust < 1) {
    const Point corner = (object_in_source.tl() + object_in_source.br() - Point(size, size)) / 2;
    knots = lattice({corner, cv::Size2d(size, size)}, {kKnotsAcross, kKnotsAcross});
    std::ranges::transform(knots, knots.begin(), pose.inverse());
  }
  std::erase_if(knots,
                [&](Point p) { return near_any(p, distinct, kKnotClearance * size_in_target); });
  for (const Landmark& landmark : distinct) knots.push_back(landmark.target);

  std::vector<Point> moved = pulled(knots, base, distinct, kPullReach * size_in_target);
  std::ranges::transform(moved, moved.begin(), pose.inverse());
  return {pose, Spline(SplineBasis(std::move(knots), found.spline.aspect()), std::move(moved))};
}

bool leave_no_shape(const std::vector<Landmark>& landmarks, const Warp& found,
                    const cv::Rect2d& object_in_source, bool doubted) {
  // An affine passes through any three.
  const std::vector<Landmark> distinct = distinct_of(landmarks);
  const double size = std::max(object_in_source.width, object_in_source.height);
  return !distinct.empty() && distinct.size() <= 3 &&
         trust_in(found, distinct, size, doubted) <= 0.5;
}

}  // namespace ads
