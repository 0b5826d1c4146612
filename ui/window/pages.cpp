#include "ui/window/pages.h"

#include <QApplication>
#include <QKeyEvent>

namespace ads {
namespace {

bool needs_space_key(const QWidget& widget) {
  return widget.inherits("QLineEdit") || widget.inherits("QPlainTextEdit") ||
         widget.inherits("QAbstractButton") || widget.inherits("QComboBox") ||
         widget.inherits("QMenuBar");
}

}  // namespace

Pages::Pages(const Session& session, const Collection& collection, ViewState& view,
             const Parts& parts)
    : session_(session), collection_(collection), view_(view), columns_(parts.columns) {
  auto* comparison = new QWidget;
  auto* rows = new QVBoxLayout(comparison);
  rows->setContentsMargins(14, 10, 14, 2);
  rows->setSpacing(8);
  rows->addWidget(parts.verdict);
  rows->addWidget(columns_, 1);
  rows->addWidget(parts.controls);
  stack_->addWidget(parts.welcome);
  stack_->addWidget(comparison);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(parts.notices);
  layout->addWidget(stack_, 1);

  // A click on a picture takes the keyboard away from any text field.
  setFocusPolicy(Qt::ClickFocus);
  connect(&session, &Session::opened, this, &Pages::turn);
  connect(&collection, &Collection::reset, this, &Pages::turn);
  qApp->installEventFilter(this);
}

void Pages::turn() {
  columns_->hold_still(collection_.is_open());
  const bool wanted = session_.has_pair() || collection_.is_open();
  if (wanted == comparing()) return;
  setFocus();
  stack_->setCurrentIndex(wanted ? 1 : 0);
  emit turned();
}

// Space is held, not pressed, so it cannot be a shortcut.
bool Pages::eventFilter(QObject* watched, QEvent* event) {
  const auto peek = [this](bool on) {
    view_.change([on](ViewOptions& options) { options.peek = on; });
  };
  if (event->type() == QEvent::WindowDeactivate && watched == window()) peek(false);
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) return false;
  const auto* key = static_cast<QKeyEvent*>(event);
  const auto* receiver = qobject_cast<QWidget*>(watched);
  if (key->key() != Qt::Key_Space || !receiver) return false;
  const bool down = event->type() == QEvent::KeyPress;
  if (!down && !key->isAutoRepeat()) peek(false);
  if (receiver->window() != window() || needs_space_key(*receiver)) return false;
  if (down) peek(true);
  return true;
}

}  // namespace ads
