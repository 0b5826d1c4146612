#include "ui/window/inspection_mode.h"

#include <QGuiApplication>

#include "ui/inspect/start_page.h"

namespace ads {

InspectionMode::InspectionMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window)
    : inspection_(workspace.inspection),
      session_(workspace.session),
      run_(workspace.run),
      view_(workspace.view),
      opener_(opener),
      pages_(pages),
      files_(inspection_, view_, workspace.engines, workspace.notices, window),
      pane_(new InspectionPane(inspection_, session_, files_)) {
  pages.add_side(pane_);
  opener.takes_dropped = [this](const QStringList& paths) {
    const auto opens_otherwise = [](const QString& path) {
      return !QFileInfo(path).isDir() && (is_list_path(path) || is_document_path(path));
    };
    if (!active() || (paths.size() == 1 && opens_otherwise(paths[0]))) return false;
    files_.take(paths);
    return true;
  };
  connect(&inspection_, &Inspection::progressed, this, &InspectionMode::arrange);
  connect(&pages, &Pages::turned, this, &InspectionMode::arrange);
  connect(&run_, &Run::reset, this, &InspectionMode::arrange);
  connect(&view_, &ViewState::options_changed, this, &InspectionMode::arrange);
  connect(&opener, &Opener::inspection_wanted, this, &InspectionMode::enter);
  // A new result must not take away the part that the user has begun to look into.
  const auto hold_part = [this] {
    if (pages_.comparing()) inspection_.leave_view();
  };
  connect(&view_, &ViewState::options_changed, this, hold_part);
  connect(&view_, &ViewState::finding_changed, this, [this, hold_part] {
    if (view_.finding()) hold_part();
  });
  window.installEventFilter(this);
  // Files are edited in other programs, so coming back is the time to look.
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](auto state) {
    if (state == Qt::ApplicationActive) inspection_.check_files();
  });
  arrange();
}

// Nor the one that a dialog is about.
bool InspectionMode::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::WindowBlocked && pages_.comparing()) inspection_.leave_view();
  return false;
}

bool InspectionMode::active() const {
  if (pages_.shows(start_)) return true;
  return inspection_.is_open() && pages_.comparing() && !run_.is_open();
}

void InspectionMode::arrange() {
  // Once a pair is on show, Esc has no start page to go back to.
  const bool left_start = std::exchange(at_start_, pages_.shows(start_)) && pages_.comparing();
  if (left_start) pages_.leave_page();
  if (!active()) inspection_.leave_view();
  const bool enlarged = pages_.comparing() && view_.options().enlarged;
  const bool wanted = active() && inspection_.is_open() && !enlarged;
  // Left to Qt, its focus would pass to a picture, which keeps the arrow keys.
  if (!wanted && pane_->isAncestorOf(pane_->window()->focusWidget())) pages_.setFocus();
  pane_->setVisible(wanted);
}

void InspectionMode::enter() {
  if (run_.is_open()) opener_.close_list();
  if (run_.is_open()) return;
  if (!inspection_.parts().empty()) {
    inspection_.show(inspection_.shown().value_or(0));
    return;
  }
  if (!start_) start_ = make_inspection_start(inspection_, files_, [this] { close(); });
  pages_.show_page(start_);
}

bool InspectionMode::leave_if_empty() {
  if (!active() || inspection_.is_open()) return false;
  close();
  return true;
}

void InspectionMode::close() {
  inspection_.close();
  pages_.leave_page();
}

}  // namespace ads
