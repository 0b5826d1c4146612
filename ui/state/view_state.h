#pragma once

#include <QObject>

#include "core/base/side.h"
#include "core/figure/panel_painter.h"

namespace ads {

constexpr int kSmallestBrush = 2;
constexpr int kLargestBrush = 60;

enum class Tool { none, select, brush, eraser, landmarks };

// How the comparison is being looked at. None of it changes a result.
struct ViewOptions {
  Overlays overlays;
  Convention convention = Convention::object;
  bool target = false;
  bool before = false;
  bool split = false;
  double split_at = 0.5;  // As a share of the panel's width.
  bool peek = false;      // The target in place of each warped picture.
  double morph = 0;       // See morph_at().
  std::optional<Panel> enlarged;
  Tool tool = Tool::none;
  int brush_radius = 10;  // On screen.

  bool brushing() const { return tool == Tool::brush || tool == Tool::eraser; }
  std::vector<Panel> panels() const;
  bool operator==(const ViewOptions&) const = default;
};

// The point under the pointer, in each image. A fold can hide a point of the source.
struct Probe {
  std::optional<Point> in_source;
  std::optional<Point> in_target;
};

// What the panels share: options, linked zoom and the probe.
class ViewState : public QObject {
  Q_OBJECT

 public:
  const ViewOptions& options() const { return options_; }
  const Zoom& zoom(Side side) const { return zoom_[side]; }
  const Probe& probe() const { return probe_; }

  void change(const std::function<void(ViewOptions&)>& edit);
  // The other side follows to the corresponding point.
  void set_zoom(Side side, Zoom zoom, const Scene& scene);
  void fit();
  void set_probe(const Probe& probe);

 signals:
  void options_changed();
  void convention_changed();
  void zoom_changed();
  void probe_changed();

 private:
  ViewOptions options_;
  // Each side keeps its own centre, so that a view stays still while the warp is corrected.
  BySide<Zoom> zoom_;
  Probe probe_;
};

}  // namespace ads
