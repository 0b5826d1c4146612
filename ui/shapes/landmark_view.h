#pragma once

#include "core/analysis/atlas/propagation.h"
#include "ui/shapes/picture_view.h"

namespace ads {

// A picture with numbered landmarks, which the pointer or the keys move. It only reports what the
// user does, and shows what it is given.
class LandmarkView : public PictureView {
  Q_OBJECT

 public:
  using PictureView::PictureView;

  void show_landmarks(std::vector<PlacedLandmark> landmarks, std::optional<size_t> selected);
  // With this, the keys can add a landmark: the arrows move a cross, and Space puts one there.
  void set_placing(bool placing);

 signals:
  void picked(size_t index);
  void moved(size_t index, ads::Point to);
  void clicked(ads::Point at);  // Beside every landmark.

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Press {
    QPointF position;
    Point in_frame;
    std::optional<size_t> landmark;
    Point held = {};  // Where that is being dragged.
    bool dragged = false;
  };

  std::optional<size_t> landmark_at(QPointF position) const;
  Point within_frame(Point p) const;
  void pin(Point in_frame, QPointF position, double scale);

  std::vector<PlacedLandmark> landmarks_;
  std::optional<size_t> selected_;
  std::optional<Press> press_;
  bool placing_ = false;
  std::optional<Point> cross_;
};

}  // namespace ads
