#pragma once

#include "ui/state/session.h"
#include "ui/tools/pointer.h"

namespace ads {

// Points at the object in either image: a click, more clicks to add or remove parts, or a box.
class SelectTool {
 public:
  explicit SelectTool(Session& session) : session_(session) {}

  // A press and a release at one place are a click, which removes a part if it is `secondary`.
  void press(const Pointer& pointer, bool secondary);
  void move(const Pointer& pointer);
  void release();
  void forget();

  // Goes back to the automatic choice in the image that was touched last.
  void clear();
  // Takes the other candidate under the pointer, if there is one.
  void choose_alternative(const Pointer& pointer);

  QString hint() const;
  void paint(QPainter& painter, Side side, const Affine& screen_from_image) const;
  void paint_alternatives(QPainter& painter, Side side, const Affine& screen_from_image) const;

 private:
  void click(const Pointer& pointer, bool adds);
  void set_prompt(Side side, const Prompt& prompt, const QString& description);

  Session& session_;
  std::optional<Pointer> pressed_;
  bool secondary_ = false;
  std::optional<cv::Rect2d> drawn_box_;
  Side touched_ = Side::source;
};

}  // namespace ads
