#include "ui/window/workbench.h"

#include <QFileInfo>

#include "ui/view/answer.h"
#include "ui/view/control_strip.h"
#include "ui/view/notice_area.h"
#include "ui/view/status_line.h"
#include "ui/window/welcome_page.h"

namespace ads {
namespace {

Pages::Parts page_parts(Workspace& w, Opener& opener) {
  const ColumnParts columns{
      w.session, w.view, w.corrector, [&opener](Side side) { opener.choose_image(side); },
      [&opener](const QMimeData* content, Side side) { opener.open_content(content, side); }};
  return {.notices = new NoticeArea(w.session, w.engines.thread(), w.notices),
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

Workbench::Workbench(Workspace& workspace, const TabActions& tabs, Settings& settings)
    : workspace_(workspace),
      settings_(settings),
      saver_(workspace.session, workspace.run, workspace.view, workspace.notices, *this),
      opener_(workspace.session, workspace.run, workspace.view, workspace.notices, *this,
              tabs.place),
      exporter_(workspace.session, workspace.run, workspace.view, workspace.engines,
                workspace.notices, *this),
      pages_(new Pages(workspace.session, workspace.run, workspace.view,
                       page_parts(workspace, opener_))),
      docks_(*this, workspace.session, workspace.run, workspace.view, *pages_,
             dock_contents(workspace, opener_)),
      inspection_(workspace, opener_, *pages_, *this),
      shapes_(workspace, opener_, *pages_, *this),
      commands_({*this, tabs, workspace.session, workspace.view, workspace.run, workspace.corrector,
                 workspace.undo, opener_, saver_, exporter_, *pages_, docks_, inspection_, shapes_,
                 settings.appearance}) {
  setCentralWidget(pages_);
  setStatusBar(new StatusLine(workspace.session, workspace.view, workspace.notices));
  setContextMenuPolicy(Qt::NoContextMenu);
  docks_.restore(settings.docks);
  workspace.view.change([&](ViewOptions& options) {
    options.overlays = settings.overlays;
    options.plots = settings.plots;
    options.details = settings.details;
    options.largest = settings.largest;
  });

  connect(&workspace.session, &Session::edited, this, &Workbench::title_changed);
  connect(&workspace.run, &Run::reset, this, &Workbench::title_changed);
  connect(pages_, &Pages::turned, this, &Workbench::title_changed);
}

QString Workbench::title() const {
  const Session& session = workspace_.session;
  if (workspace_.run.is_open()) return list_title(workspace_.run.list());
  if (inspection_.active()) return "Inspection";
  if (!session.has_pair()) return "Start";
  const QString saved_as = QFileInfo(session.request().document_path).fileName();
  return saved_as.isEmpty() ? session.scene().source_name + " → " + session.scene().target_name
                            : saved_as;
}

bool Workbench::is_unused() const {
  const auto& [source, target] = workspace_.session.latest_images();
  return (source.empty() || target.empty()) && !workspace_.run.is_open() && !inspection_.active();
}

void Workbench::keep_settings() {
  const ViewOptions& options = workspace_.view.options();
  settings_.docks = docks_.state();
  settings_.overlays = options.overlays;
  settings_.plots = options.plots;
  settings_.details = options.details;
  settings_.largest = options.largest;
}

}  // namespace ads
