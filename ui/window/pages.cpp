#include "ui/window/pages.h"

#include <QApplication>
#include <QKeyEvent>

#include "ui/view/control_strip.h"
#include "ui/view/notice_area.h"
#include "ui/view/verdict.h"
#include "ui/window/welcome_page.h"

namespace ads {
namespace {

bool needs_space_key(const QWidget& widget) {
  return widget.inherits("QLineEdit") || widget.inherits("QPlainTextEdit") ||
         widget.inherits("QAbstractButton") || widget.inherits("QComboBox") ||
         widget.inherits("QMenuBar");
}

}  // namespace

Pages::Pages(Workspace& workspace, Opener& opener)
    : workspace_(workspace), columns_(new ColumnGrid(workspace)) {
  auto* comparison = new QWidget;
  auto* parts = new QVBoxLayout(comparison);
  parts->setContentsMargins(14, 10, 14, 2);
  parts->setSpacing(8);
  parts->addWidget(new Verdict(workspace));
  parts->addWidget(columns_, 1);
  parts->addWidget(new ControlStrip(workspace));
  stack_->addWidget(make_welcome_page(workspace, opener));
  stack_->addWidget(comparison);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new NoticeArea(workspace));
  layout->addWidget(stack_, 1);

  // A click on a picture takes the keyboard away from any text field.
  setFocusPolicy(Qt::ClickFocus);
  connect(&workspace.session, &Session::opened, this, &Pages::turn);
  connect(&workspace.collection, &Collection::reset, this, &Pages::turn);
  qApp->installEventFilter(this);
}

void Pages::turn() {
  const bool wanted = workspace_.session.has_pair() || workspace_.collection.is_open();
  if (wanted == comparing()) return;
  setFocus();
  stack_->setCurrentIndex(wanted ? 1 : 0);
  emit turned();
}

// Space is held, not pressed, so it cannot be a shortcut.
bool Pages::eventFilter(QObject* watched, QEvent* event) {
  const auto peek = [this](bool on) {
    workspace_.view.change([on](ViewOptions& options) { options.peek = on; });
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
