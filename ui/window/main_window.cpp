#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QFileInfo>

#include "ui/session/warm_up.h"
#include "ui/view/input_slot.h"
#include "ui/view/status_line.h"

namespace ads {

MainWindow::MainWindow(Workspace& workspace) : workspace_(workspace) {
  warm_up_libraries();
  setCentralWidget(pages_);
  setStatusBar(new StatusLine(workspace));
  setWindowIcon(QIcon(":/icons/ads.svg"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  pages_->setFocus();

  if (settings_.appearance != Appearance::system) apply_appearance(settings_.appearance);
  if (!restoreGeometry(settings_.geometry)) resize(1280, 720);
  docks_.restore(settings_.docks);
  docks_.want_plots(settings_.plots);
  workspace.view.change([this](ViewOptions& options) { options.overlays = settings_.overlays; });

  connect(&workspace.session, &Session::edited, this, &MainWindow::show_title);
  show_title();
}

void MainWindow::show_title() {
  const Session& session = workspace_.session;
  QString name = QFileInfo(session.request().document_path).fileName();
  if (name.isEmpty() && session.has_pair()) {
    name = session.scene().source_name + " → " + session.scene().target_name;
  }
  // Qt puts its mark for unsaved work at [*], and reads two of them as one of the name's own.
  setWindowTitle(name.isEmpty() ? "ads[*]" : name.replace("[*]", "[*][*]") + " [*]– ads");
  setWindowModified(session.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!saver_.may_close_window()) return event->ignore();
  settings_.geometry = saveGeometry();
  settings_.docks = docks_.state();
  settings_.overlays = workspace_.view.options().overlays;
  settings_.plots = docks_.plots_wanted();
  store_settings(settings_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  accept_copy(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (accept_copy(*event)) opener_.open_content(event->mimeData());
}

}  // namespace ads
