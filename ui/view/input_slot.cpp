#include "ui/view/input_slot.h"

#include <QDragEnterEvent>

#include "ui/view/panel_image.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/label.h"

namespace ads {

bool accept_copy(QDropEvent& event) {
  // Never a move, after which the sender would delete its file.
  event.setDropAction(Qt::CopyAction);
  event.setAccepted(event.mimeData()->hasUrls() || event.mimeData()->hasImage());
  return event.isAccepted();
}

QString input_tooltip(const Session& session, Side side) {
  const cv::Size size = session.scene().photo(side).size();
  if (size.empty()) return {};
  return plain_tooltip(QString("%1\n%2×%3 pixels. Click, or drop an image, to replace it.")
                           .arg(session.request().pair.images[side].path,
                                QString::number(size.width), QString::number(size.height)));
}

InputSlot::InputSlot(const Session& session, Side side) : session_(session), side_(side) {
  setText(side == Side::source ? "Source" : "Target");
  setAccessibleName(text() + " image");
  setAcceptDrops(true);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setMinimumSize(56, 48);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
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

void InputSlot::paintEvent(QPaintEvent*) {
  const Theme theme = theme_of(*this);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (photo().empty()) return paint_invitation(painter, theme);
  paint_photo(painter, theme);
  if (hovered_by_drag_ || hasFocus()) {
    painter.setPen(QPen(palette().highlight(), 4));
    painter.drawRect(rect());
  }
}

void InputSlot::paint_invitation(QPainter& painter, const Theme& theme) const {
  const bool lit = hovered_by_drag_ || hasFocus() || underMouse();
  painter.setPen(QPen(lit ? theme.pose : blend(theme.paper, theme.ink, 0.3), 1.5, Qt::DashLine));
  painter.setBrush(blend(theme.paper, lit ? theme.pose : theme.well, lit ? 0.07 : 0.5));
  painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 10, 10);
  painter.setPen(theme.ink);
  if (width() < 260) return painter.drawText(rect(), Qt::AlignCenter, text());

  const int middle = height() / 2;
  line_icon("image").paint(&painter, {width() / 2 - 22, middle - 68, 44, 44}, Qt::AlignCenter,
                           QIcon::Disabled);
  painter.setFont(scaled_font(font(), 1.45));
  painter.drawText(0, middle - 16, width(), 32, Qt::AlignCenter, text());
  painter.setFont(font());
  painter.setPen(theme.muted);
  const QString role =
      side_ == Side::source ? "The object to be moved and bent" : "The object to compare it with";
  painter.drawText(0, middle + 20, width(), middle, Qt::AlignHCenter,
                   role + "\nDrop or paste an image, or click to choose");
}

void InputSlot::paint_photo(QPainter& painter, const Theme& theme) {
  const int heading = fontMetrics().height() + 4;
  painter.setPen(theme.muted);
  painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, text());

  const QRect cell(0, 0, width(), height() - heading);
  if (picture_.size() != cell.size() * devicePixelRatio()) {
    picture_ = panel_image(surface_of(*this, cell.size()), plain_content(photo()));
  }
  painter.drawImage(0, heading, picture_);
}

void InputSlot::dragEnterEvent(QDragEnterEvent* event) {
  hovered_by_drag_ = accept_copy(*event);
  update();
}

void InputSlot::dragLeaveEvent(QDragLeaveEvent*) {
  hovered_by_drag_ = false;
  update();
}

void InputSlot::dropEvent(QDropEvent* event) {
  dragLeaveEvent(nullptr);
  if (accept_copy(*event)) emit dropped(event->mimeData());
}

}  // namespace ads
