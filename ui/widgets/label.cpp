#include "ui/widgets/label.h"

#include <QEvent>
#include <QPainter>
#include <QStyleOption>
#include <QTextLayout>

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

QString elided_lines(const QString& text, const QFont& font, QSize room) {
  const QFontMetrics metrics(font);
  QTextLayout layout(text, font);
  layout.beginLayout();
  int last_start = 0;
  for (int lines = std::max(1, (room.height() + 1) / metrics.lineSpacing()); lines > 0; --lines) {
    QTextLine line = layout.createLine();
    if (!line.isValid()) return text;
    line.setLineWidth(room.width());
    last_start = line.textStart();
  }
  return text.left(last_start) +
         metrics.elidedText(text.mid(last_start), Qt::ElideRight, room.width());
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
  const QRect room = contentsRect();
  if (!elides_ || (wordWrap() && heightForWidth(width()) <= height()))
    return QLabel::paintEvent(event);
  if (wordWrap())
    return QPainter(this).drawText(room, Qt::TextWordWrap,
                                   elided_lines(text(), font(), room.size()));
  if (elides_ == Qt::ElideNone && fontMetrics().horizontalAdvance(text()) > room.width()) return;
  QPainter(this).drawText(room, static_cast<int>(alignment()) | Qt::TextSingleLine,
                          fontMetrics().elidedText(text(), *elides_, room.width()));
}

}  // namespace ads
