#include "ui/widgets/drop_area.h"

#include <QDragEnterEvent>
#include <QPainter>
#include <QUrl>

#include "ui/widgets/icons.h"
#include "ui/widgets/label.h"

namespace ads {

bool accept_copy(QDropEvent& event) {
  // Never a move, after which the sender would delete its file.
  event.setDropAction(Qt::CopyAction);
  event.setAccepted(event.mimeData()->hasUrls() || event.mimeData()->hasImage());
  return event.isAccepted();
}

QStringList local_paths(const QMimeData& content) {
  QStringList paths;
  for (const QUrl& url : content.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

DropArea::DropArea(const QString& title, const QString& icon, const QString& words) {
  setText(title);
  setIcon(line_icon(icon));
  setAccessibleDescription(words);
  setAcceptDrops(true);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setMinimumSize(56, 48);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void DropArea::set_words(const QString& words) {
  setAccessibleDescription(words);
  update();
}

void DropArea::paintEvent(QPaintEvent*) {
  const Theme theme = theme_of(*this);
  const bool bright = lit() || underMouse();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(bright ? theme.pose : blend(theme.paper, theme.ink, 0.3), 1.5, Qt::DashLine));
  painter.setBrush(blend(theme.paper, bright ? theme.pose : theme.well, bright ? 0.07 : 0.5));
  painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 10, 10);
  painter.setPen(theme.ink);
  if (width() < 200) return painter.drawText(rect(), Qt::AlignCenter, text());

  const int middle = height() / 2;
  icon().paint(&painter, {width() / 2 - 22, middle - 68, 44, 44}, Qt::AlignCenter, QIcon::Disabled);
  painter.setFont(scaled_font(font(), 1.45));
  painter.drawText(0, middle - 16, width(), 32, Qt::AlignCenter, text());
  painter.setFont(font());
  painter.setPen(theme.muted);
  painter.drawText(12, middle + 20, width() - 24, middle, int{Qt::AlignHCenter} | Qt::TextWordWrap,
                   accessibleDescription());
}

void DropArea::dragEnterEvent(QDragEnterEvent* event) {
  hovered_by_drag_ = accept_copy(*event);
  update();
}

void DropArea::dragLeaveEvent(QDragLeaveEvent*) {
  hovered_by_drag_ = false;
  update();
}

void DropArea::dropEvent(QDropEvent* event) {
  dragLeaveEvent(nullptr);
  if (accept_copy(*event)) emit dropped(event->mimeData());
}

}  // namespace ads
