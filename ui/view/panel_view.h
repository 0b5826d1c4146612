#pragma once

#include <QImage>
#include <QMimeData>
#include <QWidget>

#include "core/figure/marks.h"
#include "ui/jobs/latest_job.h"
#include "ui/tools/corrector.h"

namespace ads {

// One picture of the comparison, with the linked zoom, the probe and the correction tools.
class PanelView : public QWidget {
  Q_OBJECT

 public:
  PanelView(const Session& session, ViewState& view, Corrector& corrector, Panel panel);

  const PanelContent& content();
  Affine widget_from_frame();

  // What brings its picture up to date, if need be. Any thread may run it while the window's waits.
  std::function<void()> pending_drawing();

  // A new result for the photographs on show is drawn beside the window's thread. Until then the
  // panel is behind, and keeps its content. catching_up() is the work, for any thread.
  bool behind() const { return behind_since_.has_value(); }
  std::function<Reply()> catching_up();
  void discard_pictures();

  // About a point of this widget, which stays where it is.
  void zoom_by(double factor, QPointF anchor);
  // One pixel of the image to one of the screen.
  void zoom_to_pixels();
  void pan_by(QPointF shift);

  // The image that a drop or a paste here replaces. Only Source and Target have one.
  std::optional<Side> input() const;

 signals:
  void dropped(const QMimeData* content);
  void caught_up();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  enum class Drag { none, pan, split, tool };

  struct Picture {
    PanelContent content;
    Zoom zoom;
    QImage image;
  };

  void follow_scene();
  void follow_options();
  Overlays overlays() const;
  bool picture_fits() const;

  double morph() const;
  Side side() const;
  Zoom zoom() const;
  bool shows_photograph() const;  // One of the two, as it is.
  bool editable() const;
  // The target shows to the right of this.
  std::optional<double> divide() const;
  bool near_divide(QPointF position) const;
  Zoom zoom_at_scale(double scale);
  void set_zoom(Zoom zoom, Point in_frame, QPointF anchor);
  std::vector<FindingMark> findings(std::optional<size_t> pointed = {});
  void click(QPointF position);
  Pointer pointer_at(QPointF position);
  void point_at(QPointF position);
  std::optional<Point> probe_in_frame();

  void paint_picture(QPainter& painter);
  void paint_divide(QPainter& painter, double x);
  void paint_pointer(QPainter& painter);
  void paint_frame(QPainter& painter);

  const Session& session_;
  ViewState& view_;
  Corrector& corrector_;
  Panel panel_;
  ViewOptions options_;
  quint64 shown_revision_ = 0;
  Photo shown_source_;
  Photo shown_target_;
  std::optional<quint64> behind_since_;  // A revision of the scene.
  // Each is made when it is first needed.
  std::optional<PanelContent> content_;
  Picture picture_;
  QImage target_picture_;

  Drag drag_ = Drag::none;
  bool awaits_drop_ = false;
  QPointF pressed_at_;
  std::optional<QPointF> pointer_;
};

}  // namespace ads
