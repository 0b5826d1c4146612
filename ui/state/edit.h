#pragma once

#include <functional>

#include <QUndoCommand>

namespace ads {

// A step of any history that Undo and Redo go through. Steps that share a `gesture` other than 0
// are undone together.
class Edit : public QUndoCommand {
 public:
  using Action = std::function<void()>;

  Edit(const QString& description, Action redo, Action undo, int gesture = 0)
      : QUndoCommand(description),
        redo_(std::move(redo)),
        undo_(std::move(undo)),
        gesture_(gesture) {}

  void redo() override { redo_(); }
  void undo() override { undo_(); }
  int id() const override { return gesture_ == 0 ? -1 : gesture_; }
  bool mergeWith(const QUndoCommand* next) override {
    redo_ = static_cast<const Edit*>(next)->redo_;
    return true;
  }

 private:
  Action redo_;
  Action undo_;
  int gesture_;
};

}  // namespace ads
