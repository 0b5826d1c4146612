#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include <QLabel>

#include "core/figure/theme.h"

class QStyleOption;

namespace ads {

Theme theme_of(const QWidget& widget);

// The soft plate behind a list's row that is chosen, or under the pointer.
void paint_choice(QPainter& painter, const QStyleOption& row, const Theme& theme);

// Users' text, made safe for the places where Qt would read markup or a mnemonic into it.
QString plain_tooltip(const QString& text);
QString plain_menu_text(QString text);

// Plain text in one of the theme's colours, which follows the palette.
class Label : public QLabel {
 public:
  using Colour = std::function<QColor(const Theme&)>;

  explicit Label(Colour colour = &Theme::ink, double size = 1,
                 QFont::Weight weight = QFont::Normal);

  void set_colour(Colour colour);
  // Shortens its text where there is no room, and never widens the window. With ElideNone, text
  // that does not fit is left out. Text that wraps is shortened at the end of its last line.
  void elide(Qt::TextElideMode where = Qt::ElideMiddle);

  int heightForWidth(int width) const override;

 protected:
  void changeEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void recolour();

  Colour colour_;
  std::optional<Qt::TextElideMode> elides_;
  // Layouts ask again and again, and each answer of QLabel's lays the text out anew.
  mutable std::tuple<QString, QFont, int> measured_;
  mutable int measured_height_ = -1;
};

// `text`, ended by an ellipsis where it would wrap to more lines than `room` has.
QString elided_lines(const QString& text, const QFont& font, QSize room);

QFont scaled_font(QFont font, double factor);

}  // namespace ads
