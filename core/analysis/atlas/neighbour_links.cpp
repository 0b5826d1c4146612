#include "core/analysis/atlas/neighbour_links.h"

#include <opencv2/imgproc.hpp>

#include "core/base/cancel.h"
#include "core/image/resample.h"

namespace ads {
namespace {

using TreeEdge = BySide<size_t>;

// Prim's, from the specimen nearest the mean.
std::vector<TreeEdge> spanning_tree(const ShapeCollection& collection,
                                    const std::stop_token& stop) {
  const std::vector<Specimen>& specimens = collection.specimens;
  struct Waiting {
    TreeEdge edge;
    double distance = HUGE_VAL;
  };
  std::vector<Waiting> waiting;
  size_t last = std::ranges::min(collection.members(), {}, [&](size_t i) {
    return std::pair(specimens[i].fit.sought_twice, specimens[i].shape_distance);
  });
  for (const size_t i : collection.members()) {
    if (i != last && !specimens[i].fit.sought_twice) waiting.push_back({{last, i}});
  }
  std::vector<TreeEdge> edges;
  while (!waiting.empty()) {
    throw_if_stopped(stop);
    for (auto& [edge, distance] : waiting) {
      const double from_last = score_distance(specimens[last], specimens[edge.target]);
      if (from_last < distance) std::tie(distance, edge.source) = std::pair(from_last, last);
    }
    const auto nearest = std::ranges::min_element(waiting, {}, &Waiting::distance);
    edges.push_back(nearest->edge);
    last = nearest->edge.target;
    waiting.erase(nearest);
  }
  return edges;
}

LatticeField unshifted(const Atlas& atlas) {
  constexpr double kCellsInSize = 20;
  return {atlas.mask().box(), atlas.size() / kCellsInSize};
}

// The engine sees both in the template's pose, so that it need not choose object or pose again.
cv::Mat2d link_shifts(const Runner& runner, const ShapeCollection& collection,
                      const BySide<const Specimen*>& specimens, Method method) {
  constexpr double kMargin = 0.15;
  const Atlas& atlas = *collection.atlas;
  const auto poses = by_side([&](Side side) { return pose_of(specimens[side]->fit, atlas); });
  auto shapes = by_side([&](Side side) { return specimens[side]->fit.places; });
  std::vector<cv::Point2f> both;
  for (const Side side : kSides) {
    std::ranges::transform(shapes[side], shapes[side].begin(), poses[side].inverse());
    both.insert(both.end(), shapes[side].begin(), shapes[side].end());
  }
  const int margin = cvRound(kMargin * atlas.size());
  const cv::Rect frame =
      cv::boundingRect(both) + cv::Size(2 * margin, 2 * margin) - cv::Point(margin, margin);
  const Affine posed_from_view = translation(frame.tl());

  method.assumptions = {.no_mirror = true};
  PairSpec pair{.method = method};
  for (const Side side : kSides) {
    const cv::Mat3b view = collection.with_image(*specimens[side], [&](const Image& image) {
      return resample(image.rgb, poses[side] * posed_from_view, frame.size());
    });
    pair.images[side] = {.path = side_name(side), .picture = to_qimage(view).copy()};
    std::ranges::transform(shapes[side], shapes[side].begin(), posed_from_view.inverse());
  }
  const cv::Mat2f in_template =
      source_points(warp_between(atlas.points(), shapes.source), {}, frame.size(), 8);
  pair.images.source.mask = {
      .saved = {atlas.mask().sample(in_template, cv::Matx22d::eye()), frame.size()},
      .automatic = true};
  const Alignment alignment = runner.align(pair, runner.pipeline.load(pair));
  if (alignment.confidence < kReliableConfidence ||
      std::ranges::any_of(alignment.doubts, undermines))
    return {};

  Configuration shifted = points_in_target(alignment.source_from_target, shapes.source);
  const Warp template_from_target = warp_between(atlas.points(), shapes.target);
  std::ranges::transform(shifted, shifted.begin(), std::cref(template_from_target));
  const Warp shift = atlas.warp_to(shifted);
  const LatticeField field = unshifted(atlas);
  cv::Mat2d shifts(field.shifts().size());
  for (int y = 0; y < shifts.rows; ++y) {
    for (int x = 0; x < shifts.cols; ++x)
      shifts(y, x) = shift(field.node({x, y})) - field.node({x, y});
  }
  return shifts;
}

}  // namespace

NeighbourLinks link_neighbours(const Runner& runner, const ShapeCollection& collection) {
  const std::vector<TreeEdge> edges = spanning_tree(collection, runner.progress.stop);
  const Method method = aligning_method(collection.method);
  NeighbourLinks links;
  runner.each(
      "Aligning neighbours", edges.size(),
      [&](size_t i) {
        const auto pair = by_side([&](Side side) { return &collection.specimens[edges[i][side]]; });
        const QString what = "link " + collection.atlas->checksum() + pair.source->sha256 +
                             pair.target->sha256 +
                             sha256(Packing::bytes_of(pair.source->fit.places) +
                                    Packing::bytes_of(pair.target->fit.places));
        return runner.kept(what, method, {},
                           [&] { return link_shifts(runner, collection, pair, method); });
      },
      [&](size_t i, const cv::Mat2d& shifts) {
        if (shifts.empty()) return;
        links.push_back(
            {edges[i].source, edges[i].target, unshifted(*collection.atlas).with_shifts(shifts)});
      });
  return links;
}

}  // namespace ads
