#include "ui/state/view_state.h"

namespace ads {

std::vector<Panel> ViewOptions::panels() const {
  std::vector<Panel> shown;
  for (const Panel panel : kPanels) {
    bool wanted = enlarged ? panel == *enlarged : panel != Panel::before || before;
    if (panel == Panel::before && enlarged == Panel::subtract) wanted = before;
    if (panel == Panel::target) {
      wanted = target || enlarged == panel || tool != Tool::none;
    }
    if (wanted) shown.push_back(panel);
  }
  return shown;
}

void ViewState::change(const std::function<void(ViewOptions&)>& edit) {
  const ViewOptions before = options_;
  edit(options_);
  // Corrections are made on the source as it is.
  if (options_.tool != Tool::none) options_.morph = 0;
  if (options_.convention != before.convention) emit convention_changed();
  if (options_ != before) emit options_changed();
}

void ViewState::set_zoom(Side side, Zoom zoom, const Scene& scene) {
  zoom_ = {zoom, zoom};
  if (scene.comparison) {
    const Warp& warp = scene.comparison->source_from_target;
    const Affine source_from_share = box_from_pixels(bounds_of(scene.source.size()), {1, 1});
    const Affine target_from_share = box_from_pixels(bounds_of(scene.target.size()), {1, 1});
    const Point middle(0.5, 0.5);
    if (side == Side::target) {
      const Point in_source = warp(target_from_share(zoom.centre - middle));
      zoom_.source.centre = source_from_share.inverse()(in_source) + middle;
    } else if (const auto in_target =
                   warp.point_in_target(source_from_share(zoom.centre - middle))) {
      zoom_.target.centre = target_from_share.inverse()(*in_target) + middle;
    }
  }
  emit zoom_changed();
}

void ViewState::fit() {
  zoom_ = {};
  emit zoom_changed();
}

void ViewState::set_probe(const Probe& probe) {
  probe_ = probe;
  emit probe_changed();
}

}  // namespace ads
