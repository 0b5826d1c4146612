#include "ui/state/view_state.h"

namespace ads {

std::vector<Panel> ViewOptions::panels() const {
  std::vector<Panel> shown;
  for (const Panel panel : kPanels) {
    bool wanted = enlarged ? panel == *enlarged : panel != Panel::before || before;
    if (panel == Panel::before && enlarged == Panel::subtract) wanted = before;
    if (panel == Panel::target && !enlarged) wanted = target;
    // A landmark needs both images.
    if (panel == Panel::target || (panel == Panel::source && enlarged == Panel::target)) {
      wanted |= tool == Tool::landmarks;
    }
    if (wanted) shown.push_back(panel);
  }
  return shown;
}

void ViewState::change(const std::function<void(ViewOptions&)>& edit) {
  const ViewOptions before = options_;
  edit(options_);
  // Deform shows one map at a time.
  if (options_.overlays.growth && options_.overlays.displacement)
    (before.overlays.growth ? options_.overlays.growth : options_.overlays.displacement) = false;
  // Corrections are made on the source as it is.
  if (options_.tool != Tool::none) options_.morph = 0;
  if (options_.tool != before.tool) held_ = options_.tool != Tool::none;
  const bool put_down = before.tool != Tool::none && options_.tool == Tool::none;
  if (options_.whole != before.whole || (put_down && !zoomed_)) fit();
  if (options_.convention != before.convention) emit convention_changed();
  if (options_ != before) emit options_changed();
}

void ViewState::set_zoom(Side side, const Zoom& zoom, const Scene& scene) {
  zoomed_ = true;
  for (const Side each : kSides) {
    zoom_[each] = {zoom.factor, zoom.centre, zoom.subject ? zoom_[each].subject : std::nullopt};
  }
  if (scene.comparison) {
    const Warp& warp = scene.comparison->source_from_target;
    const Affine source_from_share = frame_from_share(bounds_of(scene.source.size()));
    const Affine target_from_share = frame_from_share(bounds_of(scene.target.size()));
    if (side == Side::target) {
      zoom_.source.centre = source_from_share.inverse()(warp(target_from_share(zoom.centre)));
    } else if (const auto in_target = warp.point_in_target(source_from_share(zoom.centre))) {
      zoom_.target.centre = target_from_share.inverse()(*in_target);
    }
  }
  emit zoom_changed();
}

void ViewState::fit() {
  zoomed_ = false;
  set_finding({});
  const BySide<Zoom> fitted = by_side([this](Side side) {
    return options_.whole ? Zoom() : zoom_on(objects_[side], images_[side]);
  });
  if (std::exchange(zoom_, fitted) != fitted) emit zoom_changed();
  subject_ = options_.whole ? cv::Size2d(images_.target) : objects_.target.size();
  emit subject_changed();
}

void ViewState::show_finding(size_t index, const Scene& scene) {
  zoomed_ = true;
  zoom_ = by_side([&](Side side) {
    return zoom_on(finding_frame(scene, index, side), scene.photo(side).size());
  });
  emit zoom_changed();
  set_finding(index);
}

void ViewState::point_at_finding(std::optional<size_t> index) {
  if (std::exchange(pointed_, index) != index) emit pointed_changed();
}

void ViewState::set_finding(std::optional<size_t> index) {
  point_at_finding({});
  if (std::exchange(finding_, index) != index) emit finding_changed();
}

void ViewState::find_objects(const Scene& scene) {
  followed_ = scene.comparison;
  images_ = by_side([&](Side side) { return scene.photo(side).size(); });
  objects_ = by_side([&](Side side) { return object_frame(scene, side); });
}

void ViewState::open(const Scene& scene) {
  find_objects(scene);
  held_ = scene.comparison && options_.tool != Tool::none;
  fit();
  set_probe({});
}

void ViewState::follow(const Scene& scene) {
  if (!scene.comparison) return set_finding({});
  if (followed_.lock() == scene.comparison) return;
  set_finding({});
  find_objects(scene);
  if (!zoomed_ && !held_) fit();
  held_ = options_.tool != Tool::none;
}

void ViewState::set_probe(const Probe& probe) {
  probe_ = probe;
  emit probe_changed();
}

}  // namespace ads
