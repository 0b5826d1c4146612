#pragma once

#include <QColor>

#include "core/figure/heatmap.h"
#include "core/figure/overlays.h"
#include "core/figure/scene.h"

namespace ads {

using Polyline = std::vector<Point>;

// A keypoint where a panel shows it, and where it should be.
struct KeypointMark {
  Point at;
  Point partner;

  bool operator==(const KeypointMark&) const = default;
};

// What one panel shows, at no particular size or zoom. Points are in the panel's frame: the
// source's pixels for Source, and the target's for the rest.
struct PanelContent {
  cv::Rect2d frame;
  Photo picture;  // Empty until the panel's stage has ended.
  Warp picture_from_frame;
  Warp source_from_frame;
  Mask lit;  // If not empty, the rest of the picture is dimmed.
  std::vector<Polyline> grid;
  std::vector<Polyline> mask_outline;
  std::vector<Polyline> target_outline;
  std::vector<KeypointMark> keypoints;
  std::vector<std::pair<Point, Point>> arrows;  // Each from its tail to its tip.
  std::optional<ColourScale> scale;
};

// Whether they are sure to give the same picture. Pixels count by identity, so this is quick.
bool look_alike(const PanelContent& a, const PanelContent& b);

// Rows of a figure share their colour bars, and so give the ranges.
struct SharedRanges {
  std::optional<double> error = {};
  std::optional<double> deformation = {};
};

PanelContent panel_content(const Scene& scene, Panel panel, const Overlays& overlays,
                           const SharedRanges& shared = {});

// The source on its way to the target; see morph_at(). The scene has a comparison.
PanelContent morph_content(const Scene& scene, double progress, const Overlays& overlays);

// A mask's outlines, thinned for drawing. Each ends where it starts.
std::vector<Polyline> closed_outlines(const Mask& mask);

// A photograph with nothing over it.
PanelContent plain_content(const Photo& photo);

}  // namespace ads
