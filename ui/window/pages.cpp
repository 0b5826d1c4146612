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

Pages::Pages(const Session& session, const Run& run, ViewState& view, const Parts& parts)
    : session_(session), run_(run), view_(view), columns_(parts.columns), welcome_(parts.welcome) {
  auto* rows = new QVBoxLayout(comparison_);
  rows->setContentsMargins(12, 8, 12, 0);
  rows->setSpacing(4);
  rows->addWidget(parts.answer);
  rows->addWidget(columns_, 1);
  rows->addWidget(parts.controls);
  stack_->addWidget(parts.welcome);
  stack_->addWidget(comparison_);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(parts.notices);
  layout->addWidget(stack_, 1);
  // A click on a picture takes the keyboard away from any text field.
  setFocusPolicy(Qt::ClickFocus);
  connect(&session, &Session::opened, this, &Pages::turn);
  connect(&session, &Session::shown_again, this, &Pages::turn);
  connect(&run, &Run::reset, this, [this](bool new_list) {
    // An inspection and a collection begin on pages of their own.
    if (new_list && !run_.list().is_analysed()) turn();
  });
  qApp->installEventFilter(this);
}

void Pages::turn() {
  const bool any = session_.has_pair() || run_.is_open();
  turn_to(any ? comparison_ : welcome_);
}

void Pages::turn_to(QWidget* page) {
  if (page == stack_->currentWidget()) return;
  setFocus();
  // A page that is out of sight does not keep the window from being small.
  stack_->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  page->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  stack_->setCurrentWidget(page);
  emit turned();
}

void Pages::show_page(QWidget* page) {
  if (stack_->indexOf(page) < 0) stack_->addWidget(page);
  added_ = page;
  turn_to(page);
}

bool Pages::return_to_page() {
  if (!added_ || added_ == stack_->currentWidget()) return false;
  turn_to(added_);
  return true;
}

void Pages::leave_page(const QWidget* page) {
  if (!page || page != added_) return;
  added_ = nullptr;
  turn();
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
  if (!isVisible() || !comparing() || receiver->window() != window() || needs_space_key(*receiver))
    return false;
  if (down) peek(true);
  return true;
}

}  // namespace ads
