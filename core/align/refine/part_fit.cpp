#include "core/align/refine/part_fit.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/base/cancel.h"
#include "core/base/parallel.h"

// Here a field takes the point x of the posed target to x + u(x) of the posed source.
namespace ads {
namespace {

// A place of the target, with the shifts that would take it to each of its partners.
struct Part {
  Point at;
  double weight = 0;
  std::vector<std::pair<Point, double>> shifts = {};  // With their odds, which sum to 1.
};

std::vector<Part> parts_within(const cv::Rect2d& box, const MatchCandidates& posed,
                               const PartFitOptions& options) {
  std::vector<Part> parts;
  double shares = 1e-9;
  for (const auto& [at, share] : posed.places.target) {
    parts.push_back({at, share + options.background_share});
    shares += share;
  }
  // A partner that has no likely match of its own is no part, but background or a blur.
  std::vector<double> matched(posed.places.source.size());
  for (const auto& [places, odds] : posed.pairings) matched[places.source] += odds;
  for (const auto& [places, odds] : posed.pairings) {
    Part& part = parts[places.target];
    part.shifts.emplace_back(posed.places.source[places.source].at - part.at,
                             odds * matched[places.source]);
  }
  std::erase_if(parts,
                [&](const Part& part) { return part.shifts.empty() || !box.contains(part.at); });
  for (Part& part : parts) {
    double total = 0;
    for (const auto& [shift, odds] : part.shifts) total += odds;
    for (auto& [shift, odds] : part.shifts) odds /= total;
    part.weight *= std::pow(total, options.odds_power) / shares;
  }
  return parts;
}

// The cubic B-spline that the shifts control, at the nodes. A spline through the shifts themselves
// would overshoot beside a squeezed cell, and fold.
cv::Mat2d rounded(const cv::Mat2d& shifts) {
  cv::Mat2d result = shifts.clone();
  for (int axis = 0; axis < 2; ++axis) {
    const cv::Mat2d before = result.clone();
    for (int y = 1; y + 1 < result.rows; ++y)
      result.row(y) = (before.row(y - 1) + 4 * before.row(y) + before.row(y + 1)) / 6;
    result = cv::Mat2d(result.t());
  }
  return result;
}

// The expectation step of EM. The rounded field is the one that must reach the partners.
std::vector<Constraint> pulls_of(const std::vector<Part>& parts, const LatticeField& field,
                                 double reach) {
  const LatticeField smooth = field.with_shifts(rounded(field.shifts()));
  std::vector<Constraint> pulls;
  for (const Part& part : parts) {
    const Point now = smooth(part.at);
    Point miss;
    double total = 0;
    for (const auto& [shift, odds] : part.shifts) {
      const double weight = odds / (1 + (shift - now).dot(shift - now) / (reach * reach));
      miss += weight * (shift - now);
      total += weight;
    }
    pulls.push_back(
        {part.at, field(part.at) + miss / total, part.weight * total * cv::Matx22d::eye()});
  }
  return pulls;
}

LatticeField field_of(const Warp& warp, const HalfwayFrame& frame, const LatticeField& nodes) {
  const Affine frame_from_source = frame.image_from_frame.source.inverse();
  cv::Mat2d shifts(nodes.shifts().size());
  shifts.forEach([&](cv::Vec2d& shift, const int* at) {
    const Point x = nodes.node({at[1], at[0]});
    shift = frame_from_source(warp(frame.image_from_frame.target(x))) - x;
  });
  return nodes.with_shifts(shifts);
}

// The nodes of each cell in which the warp folds, or nearly. Beyond the lattice, the nearest cell
// answers for it.
cv::Mat1b folded_nodes(const Warp& warp, const LatticeField& field, const Affine& target_from_frame,
                       cv::Size target) {
  constexpr double kLeastArea = 0.02;
  constexpr double kSafeArea = 0.35;  // A smaller cell is looked at more closely.
  constexpr int kRim = 3;  // Of cells. Further out, the spline is too flat to hide a small fold.
  const auto least_in = [&](cv::Point cell, int across) {
    const double span = field.spacing() * (across - 1) / across;
    std::vector<Point> points =
        lattice({field.node(cell), cv::Size2d(span, span)}, {across, across});
    std::ranges::transform(points, points.begin(), target_from_frame);
    return least_area_ratio(warp, points);
  };
  const cv::Size nodes = field.shifts().size();
  std::vector<std::vector<Point>> folds(nodes.height + 2 * kRim);
  in_parallel(static_cast<int>(folds.size()), [&](int row) {
    for (cv::Point cell(-kRim, row - kRim); cell.x < nodes.width + kRim; ++cell.x) {
      if (least_in(cell, 2) < kSafeArea && least_in(cell, 6) < kLeastArea)
        folds[row].push_back(field.node(cell) + Point(0.5, 0.5) * field.spacing());
    }
  });
  const Affine frame_from_target = target_from_frame.inverse();
  for (const Point& p : lattice(bounds_of(target), {32, 32})) {
    if (least_area_ratio(warp, {p}) < kLeastArea) folds[0].push_back(frame_from_target(p));
  }
  cv::Mat1b folded(nodes, 0);
  for (const std::vector<Point>& row : folds) {
    for (const Point& p : row) folded(cv::Rect(field.cell_at(p).corner, cv::Size(2, 2))) = 1;
  }
  return folded;
}

// The spline through the field, which is ironed wherever that folds. None if it still does.
std::optional<Warp> unfolded_warp(const LatticeField& field, const HalfwayFrame& frame,
                                  const Cues& cues, const std::stop_token& stop) {
  constexpr int kTries = 24;
  constexpr int kTriesPerRing = 3;  // Then a wider ring of nodes is ironed too.
  const auto& [source_from_frame, target_from_frame] = frame.image_from_frame;
  const Affine pose = source_from_frame * target_from_frame.inverse();
  const std::vector<cv::Point> nodes = knot_nodes(field, {1, 0}, frame, cues.objects);
  std::vector<Point> points(nodes.size());
  std::ranges::transform(nodes, points.begin(),
                         [&](cv::Point n) { return frame.image_from_frame.target(field.node(n)); });
  const SplineBasis basis(points);
  cv::Mat2d shifts = field.shifts().clone();
  for (int attempt = 0; attempt < kTries; ++attempt) {
    throw_if_stopped(stop);
    for (size_t k = 0; k < nodes.size(); ++k)
      points[k] = target_from_frame(field.node(nodes[k]) + Point(shifts(nodes[k])));
    Warp warp{pose, Spline(basis, points)};
    cv::Mat1b folded = folded_nodes(warp, field, target_from_frame, cues.images.target.size());
    if (cv::countNonZero(folded) == 0) return warp;
    cv::dilate(folded, folded, {}, {-1, -1}, attempt / kTriesPerRing);
    rounded(shifts).copyTo(shifts, folded);
  }
  return std::nullopt;
}

}  // namespace

Warp fit_parts(const Refined& refined, const Cues& cues, const PartFitOptions& options,
               const std::stop_token& stop) {
  constexpr double kLeastShare = 0.02;
  const Warp& firm = refined.source_from_target;
  const double share =
      1 / (1 + std::pow(std::max(refined.edge_agreement, 0.0) / options.like_agreement,
                        options.like_power));
  const std::optional<HalfwayFrame> frame = halfway_frame(
      firm.affine, {cues.objects, {cues.images.source.size(), cues.images.target.size()}});
  if (!frame || share < kLeastShare) return firm;
  const auto frame_from_image =
      by_side([&](Side side) { return frame->image_from_frame[side].inverse(); });

  // What the pose puts outside the source may yet have a partner in it.
  cv::Rect2d box = frame->box;
  if (!cues.objects.target.empty())
    box |= transformed_box(frame_from_image.target, cues.objects.target.box()) & kHalfwayBounds;
  const Point margin(options.margin, options.margin);
  box = {box.tl() - margin, box.br() + margin};
  const double spacing = std::max(options.spacing, std::sqrt(box.area() / options.most_nodes));
  const LatticeField start = field_of(firm, *frame, LatticeField(box, spacing));
  const std::vector<Part> parts =
      parts_within(box, cues.matches.transformed(frame_from_image), options);

  const cv::Size nodes = start.shifts().size();
  LatticeField field = start;
  for (int round = 0; round < options.rounds; ++round) {
    throw_if_stopped(stop);
    std::vector<Constraint> constraints = pulls_of(parts, field, options.reach);
    for (int i = 0; i < nodes.area(); ++i) {
      const cv::Point n(i % nodes.width, i / nodes.width);
      constraints.push_back({start.node(n), start.shifts()(n),
                             cv::Matx22d::eye() * (options.anchoring / nodes.area())});
    }
    field = supple_step(field, constraints, options.suppleness);
  }
  const cv::Mat2d shifts(share * rounded(field.shifts()) + (1 - share) * start.shifts());
  return unfolded_warp(field.with_shifts(shifts), *frame, cues, stop).value_or(firm);
}

}  // namespace ads
