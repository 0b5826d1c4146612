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
  bool target = true;
  bool whole = false;  // The whole photographs, where else the panels are framed on the object.
  bool plots = true;
  bool details = false;
  bool largest = false;  // The layout that shows the object largest, in place of four columns.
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
  std::optional<size_t> finding() const { return finding_; }
  std::optional<size_t> pointed() const { return pointed_; }  // The finding under the pointer.
  // The size of what the panels are fitted to, in the target's pixels.
  cv::Size2d subject() const { return subject_; }

  void change(const std::function<void(ViewOptions&)>& edit);
  // The other side follows to the corresponding point.
  void set_zoom(Side side, const Zoom& zoom, const Scene& scene);
  // To the object, or to the whole photographs if they are asked for.
  void fit();
  void show_finding(size_t index, const Scene& scene);
  void point_at_finding(std::optional<size_t> index);
  void set_probe(const Probe& probe);

  void open(const Scene& scene);  // Another pair.
  // Frames a new result's object, unless the user has zoomed or is at work with a tool.
  void follow(const Scene& scene);

 signals:
  void options_changed();
  void convention_changed();
  void zoom_changed();
  void subject_changed();
  void finding_changed();
  void pointed_changed();
  void probe_changed();

 private:
  void find_objects(const Scene& scene);
  void set_finding(std::optional<size_t> index);

  ViewOptions options_;
  // Each side keeps its own centre, so that a view stays still while the warp is corrected.
  BySide<Zoom> zoom_;
  Probe probe_;
  std::optional<size_t> finding_;
  std::optional<size_t> pointed_;
  std::weak_ptr<const Comparison> followed_;
  BySide<cv::Size> images_;
  BySide<cv::Rect2d> objects_;
  cv::Size2d subject_;
  bool zoomed_ = false;  // By the user.
  bool held_ = false;    // For a tool.
};

}  // namespace ads
