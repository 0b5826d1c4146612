#pragma once

#include "ui/state/session.h"
#include "ui/widgets/drop_area.h"

namespace ads {

// Shows one image until there is a pair, and takes a new one by a drop or a click.
class InputSlot : public DropArea {
  Q_OBJECT

 public:
  InputSlot(const Session& session, Side side);

  Side side() const { return side_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  const Photo& photo() const { return session_.scene().photo(side_); }
  void follow_pair();

  const Session& session_;
  Side side_;
  QImage picture_;
};

// Its path and size, and how to replace it; empty if there is none.
QString input_tooltip(const Session& session, Side side);

}  // namespace ads
