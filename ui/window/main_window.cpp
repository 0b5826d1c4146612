#include "ui/window/main_window.h"

#include <QCloseEvent>
#include <QFileInfo>

#include "ui/jobs/warm_up.h"
#include "ui/view/answer.h"
#include "ui/view/control_strip.h"
#include "ui/view/input_slot.h"
#include "ui/view/notice_area.h"
#include "ui/view/status_line.h"
#include "ui/window/welcome_page.h"

namespace ads {
namespace {

Pages::Parts page_parts(Workspace& w, Opener& opener) {
  const ColumnParts columns{
      w.session, w.view, w.corrector, [&opener](Side side) { opener.choose_image(side); },
      [&opener](const QMimeData* content, Side side) { opener.open_content(content, side); }};
  return {.notices = new NoticeArea(w.session, w.engines, w.notices),
          .welcome = make_welcome_page(w.session, opener),
          .answer = new Answer(w.session, w.view),
          .columns = new ColumnGrid(columns, w.run),
          .controls = new ControlStrip(w.session, w.view, w.corrector)};
}

Docks::Contents dock_contents(Workspace& w, Opener& opener) {
  auto* dock = new RunDock(w.run);
  QObject::connect(&opener, &Opener::list_opened, dock, [dock] { dock->table().resume(); });
  return {.browser = dock, .plots = new PlotsPanel(w.session, w.run, w.view)};
}

}  // namespace

MainWindow::MainWindow(Workspace& workspace)
    : session_(workspace.session),
      run_(workspace.run),
      view_(workspace.view),
      saver_(session_, run_, view_, workspace.notices, *this),
      opener_(session_, run_, view_, workspace.notices, *this),
      exporter_(session_, run_, view_, workspace.engines, workspace.notices, *this),
      pages_(new Pages(session_, run_, view_, page_parts(workspace, opener_))),
      docks_(*this, session_, run_, view_, *pages_, dock_contents(workspace, opener_)),
      inspection_(workspace, opener_, *pages_, *this),
      shapes_(workspace, opener_, *pages_, *this),
      commands_({*this, session_, view_, run_, workspace.corrector, workspace.undo, opener_, saver_,
                 exporter_, *pages_, docks_, inspection_, shapes_, settings_.appearance}) {
  warm_up_libraries();
  setCentralWidget(pages_);
  setStatusBar(new StatusLine(session_, view_, workspace.notices));
  setWindowIcon(QIcon(":/icons/ads.svg"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  pages_->setFocus();

  if (settings_.appearance != Appearance::system) apply_appearance(settings_.appearance);
  if (!restoreGeometry(settings_.geometry)) resize(1280, 720);
  docks_.restore(settings_.docks);
  view_.change([this](ViewOptions& options) {
    options.overlays = settings_.overlays;
    options.plots = settings_.plots;
  });

  connect(&session_, &Session::edited, this, &MainWindow::show_title);
  show_title();
}

void MainWindow::show_title() {
  QString name = QFileInfo(session_.request().document_path).fileName();
  if (name.isEmpty() && session_.has_pair()) {
    name = session_.scene().source_name + " → " + session_.scene().target_name;
  }
  // Qt puts its mark for unsaved work at [*], and reads two of them as one of the name's own.
  setWindowTitle(name.isEmpty() ? "ads[*]" : name.replace("[*]", "[*][*]") + " [*]– ads");
  setWindowModified(session_.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!session_.may_leave() || !run_.may_close()) return event->ignore();
  settings_.geometry = saveGeometry();
  settings_.docks = docks_.state();
  settings_.overlays = view_.options().overlays;
  settings_.plots = view_.options().plots;
  store_settings(settings_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  accept_copy(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (accept_copy(*event)) opener_.open_content(event->mimeData());
}

}  // namespace ads
