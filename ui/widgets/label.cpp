#include "ui/widgets/label.h"

#include <QEvent>
#include <QPainter>
#include <QStyleOption>

namespace ads {

Theme theme_of(const QWidget& widget) {
  return theme_on(widget.palette().color(QPalette::Active, QPalette::Window));
}

void paint_choice(QPainter& painter, const QStyleOption& row, const Theme& theme) {
  const bool chosen = row.state.testFlag(QStyle::State_Selected);
  if (!chosen && !row.state.testFlag(QStyle::State_MouseOver)) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(blend(theme.paper, chosen ? theme.pose : theme.ink, chosen ? 0.2 : 0.06));
  painter.drawRoundedRect(row.rect, 4, 4);
}

QString plain_tooltip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plain_menu_text(QString text) {
  return text.replace('&', "&&");
}

QFont scaled_font(QFont font, double factor) {
  font.setPointSizeF(factor * QFontInfo(font).pointSizeF());
  return font;
}

Label::Label(Colour colour, double size, QFont::Weight weight) : colour_(std::move(colour)) {
  setTextFormat(Qt::PlainText);
  QFont own = scaled_font(font(), size);
  own.setWeight(weight);
  setFont(own);
  recolour();
}

void Label::set_colour(Colour colour) {
  colour_ = std::move(colour);
  recolour();
}

void Label::elide(Qt::TextElideMode where) {
  elides_ = where;
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

int Label::heightForWidth(int width) const {
  const std::tuple wanted(text(), font(), width);
  if (std::exchange(measured_, wanted) != wanted) measured_height_ = QLabel::heightForWidth(width);
  return measured_height_;
}

void Label::recolour() {
  const QColor colour = colour_(theme_of(*this));
  QPalette own = palette();
  own.setColor(QPalette::WindowText, colour);
  own.setColor(QPalette::Text, colour);
  if (own != palette()) setPalette(own);
}

void Label::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) recolour();
  QLabel::changeEvent(event);
}

void Label::paintEvent(QPaintEvent* event) {
  if (!elides_) return QLabel::paintEvent(event);
  const QRect room = contentsRect();
  if (elides_ == Qt::ElideNone && fontMetrics().horizontalAdvance(text()) > room.width()) return;
  QPainter(this).drawText(room, static_cast<int>(alignment()) | Qt::TextSingleLine,
                          fontMetrics().elidedText(text(), *elides_, room.width()));
}

}  // namespace ads
