#include "ui/view/input_slot.h"

#include "ui/view/panel_image.h"
#include "ui/widgets/label.h"

namespace ads {

QString input_tooltip(const Session& session, Side side) {
  const cv::Size size = session.scene().photo(side).size();
  if (size.empty()) return {};
  return plain_tooltip(QString("%1\n%2×%3 pixels. Click, or drop an image, to replace it.")
                           .arg(session.request().pair.images[side].path,
                                QString::number(size.width), QString::number(size.height)));
}

InputSlot::InputSlot(const Session& session, Side side)
    : DropArea(side == Side::source ? "Source" : "Target", "image",
               QString(side == Side::source ? "The object to be moved and bent"
                                            : "The object to compare it with") +
                   "\nDrop or paste an image, or click to choose"),
      session_(session),
      side_(side) {
  setAccessibleName(text() + " image");
  connect(&session, &Session::opened, this, &InputSlot::follow_pair);
  connect(&session, &Session::reloaded, this, &InputSlot::follow_pair);
}

void InputSlot::follow_pair() {
  setToolTip(input_tooltip(session_, side_));
  picture_ = {};
  update();
}

void InputSlot::changeEvent(QEvent* event) {
  picture_ = {};
  QAbstractButton::changeEvent(event);
}

void InputSlot::paintEvent(QPaintEvent* event) {
  if (photo().empty()) return DropArea::paintEvent(event);
  QPainter painter(this);
  const int heading = fontMetrics().height() + 4;
  painter.setPen(theme_of(*this).muted);
  painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, text());

  const QRect cell(0, 0, width(), height() - heading);
  if (picture_.size() != cell.size() * devicePixelRatio()) {
    picture_ = panel_image(surface_of(*this, cell.size()), plain_content(photo()));
  }
  painter.drawImage(0, heading, picture_);
  if (!lit()) return;
  painter.setPen(QPen(palette().highlight(), 4));
  painter.drawRect(rect());
}

}  // namespace ads
