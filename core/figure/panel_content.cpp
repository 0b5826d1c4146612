#include "core/figure/panel_content.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/figure/deformation.h"
#include "core/figure/morph.h"

namespace ads {
namespace {

// Square cells about the image's centre, with points enough for each line to bend smoothly.
std::vector<Polyline> regular_grid(cv::Size image, int cells, int segments) {
  const cv::Rect2d box = bounds_of(image);
  const double step = std::max(box.width, box.height) / cells;
  std::vector<Polyline> lines;
  const auto add = [&](Point from, Point to) {
    Polyline& line = lines.emplace_back();
    for (int i = 0; i <= segments; ++i) line.push_back(from + (to - from) * i / segments);
  };
  for (int i = -cells / 2; i <= cells / 2; ++i) {
    const Point at = centre_of(image) + Point(i * step, i * step);
    if (std::abs(i * step) < box.width / 2 - step / 8) add({at.x, box.y}, {at.x, box.br().y});
    if (std::abs(i * step) < box.height / 2 - step / 8) add({box.x, at.y}, {box.br().x, at.y});
  }
  return lines;
}

// A line breaks where a fold of the warp hides it.
std::vector<Polyline> carried(const std::vector<Polyline>& in_source,
                              const Warp& source_from_frame) {
  std::vector<std::vector<Polyline>> pieces(in_source.size(), {Polyline()});
  in_parallel(static_cast<int>(in_source.size()), [&](int i) {
    std::vector<Polyline>& lines = pieces[i];
    for (const Point& p : in_source[i]) {
      const Polyline& done = lines.back();
      const auto ahead =
          done.size() < 2 ? std::nullopt : std::optional(2 * done.back() - done[done.size() - 2]);
      if (const auto in_frame = source_from_frame.point_in_target(p, ahead)) {
        lines.back().push_back(*in_frame);
      } else if (!lines.back().empty()) {
        lines.emplace_back();
      }
    }
  });
  std::vector<Polyline> all;
  for (std::vector<Polyline>& lines : pieces) std::ranges::move(lines, std::back_inserter(all));
  return all;
}

// The source through a warp, with everything that travels with it.
PanelContent warped_source(const Scene& scene, const Morph& view, const Affine& frame_from_target,
                           const Overlays& overlays) {
  const Warp& warp = view.source_from_frame;
  PanelContent content = plain_content(scene.source);
  content.frame = view.frame;
  content.picture_from_frame = content.source_from_frame = warp;
  if (overlays.grid) {
    const int segments = warp.spline.knots().empty() ? 1 : 48;
    content.grid = carried(regular_grid(scene.source.size(), overlays.grid_cells, segments), warp);
  }
  if (overlays.mask && scene.comparison) {
    content.lit = scene.comparison->alignment.source_mask;
    content.mask_outline = carried(closed_outlines(content.lit), warp);
  }
  if (overlays.keypoints) {
    for (const Match& pair : scene.keypoints) {
      // Behind a fold, the pose alone places it, so that it keeps its number and colour.
      const Point posed = warp.affine.inverse()(pair.in_source);
      content.keypoints.push_back({warp.point_in_target(pair.in_source).value_or(posed),
                                   frame_from_target(pair.in_target)});
    }
  }
  return content;
}

std::vector<Polyline> outline_of_target(const Scene& scene, const Overlays& overlays) {
  if (!overlays.outline || !scene.comparison) return {};
  return closed_outlines(scene.comparison->alignment.target_mask);
}

PanelContent on_target(const Scene& scene, const Warp& warp, const Overlays& overlays) {
  PanelContent content = warped_source(scene, {bounds_of(scene.target.size()), warp}, {}, overlays);
  content.target_outline = outline_of_target(scene, overlays);
  return content;
}

void show_map(PanelContent& content, const Comparison& comparison, const cv::Mat3b& picture,
              const ColourScale& scale) {
  content.frame = bounds_of(comparison.inputs.target.image.size());
  content.picture = Photo(picture);
  content.picture_from_frame = {comparison.pictures.target_from_grid.inverse()};
  content.lit = {};
  content.scale = scale;
}

PanelContent error_content(const Comparison& comparison, bool aligned, const Overlays& overlays,
                           const SharedRanges& shared) {
  using enum ColourScale::Quantity;
  const double range =
      overlays.heatmap_range.value_or(shared.error.value_or(heatmap_range(comparison)));
  const bool matched = aligned && overlays.match_light;
  PanelContent content;
  content.source_from_frame = comparison.warp_at(aligned ? Stage::deformed : Stage::unaligned);
  show_map(content, comparison,
           aligned ? heatmap(comparison, range, matched) : unaligned_heatmap(comparison, range),
           {matched ? surface_error : squared_error, range, overlays.heatmap_range.has_value()});
  return content;
}

PanelContent target_content(const Scene& scene, const Overlays& overlays) {
  PanelContent content = plain_content(scene.target);
  if (scene.comparison) content.source_from_frame = scene.comparison->source_from_target;
  if (overlays.mask && scene.comparison) {
    content.lit = scene.comparison->alignment.target_mask;
    content.target_outline = outline_of_target(scene, overlays);
  }
  if (overlays.keypoints) {
    for (const Match& pair : scene.keypoints) {
      content.keypoints.push_back({pair.in_target, pair.in_target});
    }
  }
  return content;
}

}  // namespace

std::vector<Polyline> closed_outlines(const Mask& mask) {
  std::vector<Polyline> lines;
  for (const Polyline& outline : mask.outlines()) {
    Polyline& line = lines.emplace_back();
    for (size_t i = 0; i < outline.size(); i += 3) line.push_back(outline[i]);
    line.push_back(outline.front());
  }
  return lines;
}

PanelContent plain_content(const Photo& photo) {
  PanelContent content;
  content.frame = bounds_of(photo.size());
  content.picture = photo;
  return content;
}

bool look_alike(const PanelContent& a, const PanelContent& b) {
  const auto looks = [](const PanelContent& c) {
    const auto& [affine, spline] = c.picture_from_frame;
    return std::tie(c.frame, affine.linear, affine.offset, spline.knots(), spline.moved(),
                    c.lit.pixels().data, c.grid, c.mask_outline, c.target_outline, c.keypoints,
                    c.arrows);
  };
  return a.picture.shares_pixels_with(b.picture) && looks(a) == looks(b);
}

PanelContent panel_content(const Scene& scene, Panel panel, const Overlays& overlays,
                           const SharedRanges& shared) {
  if (scene.source.empty() || scene.target.empty()) return {};
  if (panel == Panel::target) return target_content(scene, overlays);
  if (panel == Panel::source) {
    return warped_source(scene, {bounds_of(scene.source.size()), {}},
                         stretching(scene.source.size(), scene.target.size()), overlays);
  }
  if (!scene.comparison) {
    const bool posed = panel == Panel::align && scene.rough_source_from_target;
    return posed ? on_target(scene, {*scene.rough_source_from_target}, overlays) : PanelContent();
  }

  const Comparison& comparison = *scene.comparison;
  if (panel == Panel::align) return on_target(scene, comparison.warp_at(Stage::aligned), overlays);
  if (panel != Panel::deform) {
    return error_content(comparison, panel == Panel::subtract, overlays, shared);
  }
  PanelContent content = on_target(scene, comparison.source_from_target, overlays);
  if (overlays.arrows || overlays.displacement) content.arrows = deformation_arrows(comparison);
  if (maps_deformation(overlays)) {
    const DeformationMap map = deformation_map(comparison, overlays, shared.deformation);
    show_map(content, comparison, map.picture, map.scale);
  }
  return content;
}

PanelContent morph_content(const Scene& scene, double progress, const Overlays& overlays) {
  const Morph morph = morph_at(*scene.comparison, progress);
  if (progress >= 1) return on_target(scene, morph.source_from_frame, overlays);
  return warped_source(scene, morph, box_from_pixels(morph.frame, scene.target.size()), overlays);
}

}  // namespace ads
