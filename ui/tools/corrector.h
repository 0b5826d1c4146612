#pragma once

#include "ui/state/session.h"
#include "ui/state/view_state.h"

namespace ads {

// Turns gestures on the Source and Target panels into undoable corrections.
class Corrector : public QObject {
  Q_OBJECT

 public:
  struct Pointer {
    Side side;
    Point at;                // In that image's pixels.
    double pixels_per_unit;  // Image pixels for each unit of the screen.
  };

  Corrector(Session& session, ViewState& view);

  bool works_on(Side side) const;

  // `secondary` is the right button: it deletes a landmark or box, and reverses the brush.
  void press(const Pointer& pointer, bool secondary);
  void move(const Pointer& pointer);
  void release();

  // The landmark that was touched last.
  void delete_selected();
  // Forgets a half-made landmark. False if there is none.
  bool cancel_pending();
  void clear_all();

  // What to do next with the present tool.
  QString hint() const;
  void paint(QPainter& painter, Side side, const Affine& screen_from_image) const;

 signals:
  void changed();

 private:
  void press_landmark(const Pointer& pointer, bool secondary);
  std::optional<size_t> landmark_at(const Pointer& pointer) const;
  Point within_image(const Pointer& pointer) const;
  void forget();

  Session& session_;
  ViewState& view_;
  Tool tool_ = Tool::none;
  int gesture_ = 0;
  std::optional<Pointer> pressed_;
  std::optional<cv::Rect2d> drawn_box_;
  std::optional<Pointer> pending_;  // The first half of a landmark.
  std::optional<size_t> selected_;
};

}  // namespace ads
