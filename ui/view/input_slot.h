#pragma once

#include <QAbstractButton>
#include <QMimeData>

#include "ui/state/session.h"

namespace ads {

// Shows one image until there is a pair, and takes a new one by a drop or a click.
class InputSlot : public QAbstractButton {
  Q_OBJECT

 public:
  InputSlot(const Session& session, Side side);

  Side side() const { return side_; }

 signals:
  void dropped(const QMimeData* content);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  const Photo& photo() const { return session_.scene().photo(side_); }
  void follow_pair();
  void paint_invitation(QPainter& painter, const Theme& theme) const;
  void paint_photo(QPainter& painter, const Theme& theme);

  const Session& session_;
  Side side_;
  bool hovered_by_drag_ = false;
  QImage picture_;
};

// Its path and size, and how to replace it; empty if there is none.
QString input_tooltip(const Session& session, Side side);

// Accepts a drag or a drop that holds something to open, and says whether it did.
bool accept_copy(QDropEvent& event);

}  // namespace ads
