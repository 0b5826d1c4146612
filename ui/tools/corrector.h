#pragma once

#include "ui/state/session.h"
#include "ui/state/view_state.h"
#include "ui/tools/select_tool.h"

namespace ads {

// Turns gestures on the Source and Target panels into undoable corrections.
class Corrector : public QObject {
  Q_OBJECT

 public:
  Corrector(Session& session, ViewState& view);

  bool active() const { return session_.has_pair() && tool_ != Tool::none; }

  // `secondary` is the right button: it deletes a landmark, removes a part, or reverses the brush.
  void press(const Pointer& pointer, bool secondary);
  void move(const Pointer& pointer);
  void release();

  // A click with no tool in hand.
  void click(const Pointer& pointer) { select_.choose_alternative(pointer); }

  // The landmark, or the choice of object, that was touched last.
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
  SelectTool select_{session_};
  Tool tool_ = Tool::none;
  int gesture_ = 0;
  std::optional<Pointer> pressed_;
  std::optional<Pointer> pending_;  // The first half of a landmark.
  std::optional<size_t> selected_;
};

}  // namespace ads
