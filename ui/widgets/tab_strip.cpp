#include "ui/widgets/tab_strip.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/widgets/icons.h"
#include "ui/widgets/label.h"

namespace ads {
namespace {

constexpr int kTabButton = 20;
constexpr int kTabInset = 12;

QToolButton* tab_button(const QString& icon, const QString& name, QWidget* parent) {
  auto* button = new QToolButton(parent);
  button->setIcon(line_icon(icon));
  button->setIconSize({12, 12});
  button->setFixedSize(kTabButton, kTabButton);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);
  button->setAccessibleName(name);
  button->setToolTip(name);
  return button;
}

}  // namespace

TabStrip::TabStrip() : add_(tab_button("add", "New tab (Ctrl+T)", this)) {
  setAccessibleName("Tabs");
  setExpanding(false);
  setUsesScrollButtons(false);
  setFocusPolicy(Qt::NoFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(add_, &QToolButton::clicked, this, &TabStrip::tab_wanted);
}

void TabStrip::set_title(int index, const QString& title, bool modified) {
  const QString text = plain_menu_text(title) + (modified ? " •" : "");
  if (tabText(index) == text) return;
  setTabText(index, text);
  setTabToolTip(index, plain_tooltip(title));
}

QSize TabStrip::tabSizeHint(int index) const {
  const int words = fontMetrics().size(Qt::TextShowMnemonic, tabText(index)).width();
  const int share = (width() - 2 * kTabButton) / std::max(1, count());
  return {std::min({words + 2 * kTabInset + kTabButton + 8, 24 * fontMetrics().height(), share}),
          fontMetrics().height() + 11};
}

QSize TabStrip::minimumTabSizeHint(int index) const {
  return {0, tabSizeHint(index).height()};
}

void TabStrip::tabInserted(int index) {
  QToolButton* close = tab_button("close", "Close the tab (Ctrl+W)", this);
  connect(close, &QToolButton::clicked, this,
          [this, close] { emit tabCloseRequested(tabAt(close->geometry().center())); });
  setTabButton(index, RightSide, close);
}

void TabStrip::tabLayoutChange() {
  const QRect last = tabRect(count() - 1);
  add_->move(last.right() + 6, (last.height() - kTabButton) / 2);
}

void TabStrip::paintEvent(QPaintEvent*) {
  const Theme theme = theme_of(*this);
  QPainter painter(this);
  painter.fillRect(rect(), theme.well);
  for (int index = 0; index < count(); ++index) {
    const QRect tab = tabRect(index);
    const bool current = index == currentIndex();
    if (current) {
      painter.fillRect(tab, theme.paper);
      painter.fillRect(tab.x(), 0, tab.width(), 2, theme.pose);
    } else {
      painter.fillRect(tab.right(), 6, 1, tab.height() - 12, theme.rule);
    }
    const QRect words = tab.adjusted(kTabInset, 1, -kTabInset - kTabButton, 0);
    painter.setPen(current ? theme.ink : theme.muted);
    painter.drawText(words, int{Qt::AlignVCenter} | Qt::TextShowMnemonic | Qt::TextSingleLine,
                     fontMetrics().elidedText(tabText(index), Qt::ElideMiddle, words.width(),
                                              Qt::TextShowMnemonic));
  }
}

void TabStrip::mouseReleaseEvent(QMouseEvent* event) {
  const int index = tabAt(event->pos());
  if (event->button() == Qt::MiddleButton && index >= 0) emit tabCloseRequested(index);
  QTabBar::mouseReleaseEvent(event);
}

}  // namespace ads
