// The Collection menu.
#include <QMenuBar>
#include <QShortcut>

#include "ui/shapes/gallery.h"
#include "ui/shapes/shapes_page.h"
#include "ui/window/commands.h"

namespace ads {

void Commands::add_collection_menu() {
  QMenu& menu = *parts_.window.menuBar()->addMenu("&Collection");
  ShapesMode& mode = parts_.shapes;
  const ShapeStudy& study = mode.study();
  const LandmarkWork& work = mode.landmark_work();
  const Test open = [&study] { return study.state() != ShapeStudy::State::closed; };
  const Test ready = [&study] { return study.result() != nullptr; };
  const Test active = [&mode] { return mode.active(); };
  const Test settled = [&mode] { return mode.settled(); };
  const auto on_tab = [&mode](ShapesPage::Tab tab) -> ShapesPage& {
    mode.show_page().turn_to(tab);
    return mode.show_page();
  };
  const auto landmarks = [on_tab]() -> LandmarkTab& {
    return on_tab(ShapesPage::Tab::landmarks).landmarks();
  };

  add(menu, {"&Open a folder of specimens…"}, [&mode] { mode.choose_folder(); });
  menu.addSeparator();
  for (int tab = 0; const char* text : {"&Shape space", "&Variation", "&Landmarks"}) {
    add(menu, {text, {{QString("Alt+%1").arg(tab + 1)}}, {}, open},
        [on_tab, tab] { on_tab(static_cast<ShapesPage::Tab>(tab)); });
    ++tab;
  }
  add(menu, {"&Previous specimen", {{"Ctrl+PgUp"}}, {}, active},
      [&mode] { mode.gallery().step(-1); });
  add(menu, {"&Next specimen", {{"Ctrl+PgDown"}}, {}, active}, [&mode] { mode.gallery().step(1); });
  const Test grouped = [&study] {
    return study.result() && study.collection().groups().size() > 1;
  };
  add(menu, {"Compare two &groups’ means…", {}, {}, [=] { return active() && grouped(); }},
      [&mode] { mode.show_page().choose_groups(); });
  menu.addSeparator();
  const Test editable = [=, &work] { return ready() && work.editable(); };
  add(menu, {"Place new landmarks by cl&icking", {}, {}, editable},
      [landmarks] { landmarks().start_placing(); });
  add(menu, {"Load landmarks from a &TPS file…", {}, {}, editable},
      [landmarks] { landmarks().choose_tps(); });
  menu.addSeparator();
  QMenu& exports = mode.export_menu();
  exports.setParent(&menu, exports.windowFlags());
  menu.addMenu(&exports);
  add(exports, {"The &figure on show…", {}, {}, settled}, [&mode] { mode.export_figure(); });
  add(exports, {"The &tables, landmarks and mean…", {}, {}, settled},
      [&mode] { mode.export_files(); });
  add(exports, {"A PDF &report…", {}, {}, settled}, [&mode] { mode.export_report(); });
  add(menu, {"&Close collection", {}, {}, open}, [&mode] { mode.close(); });

  // Elsewhere these keys belong to a pair or a list, neither of which is on show with the page.
  const auto share_key = [&](const QKeySequence& key, const Test& works,
                             const std::function<void()>& act) {
    auto* shortcut = new QShortcut(key, &parts_.window, this, act);
    refreshers_.emplace_back(
        [shortcut, works, &mode] { shortcut->setEnabled(mode.on_page() && works()); });
  };
  const Test carried = [&work] { return work.carried().has_value(); };
  share_key({"."}, carried, [landmarks] { landmarks().step(true); });
  share_key(Qt::Key_Comma, carried, [landmarks] { landmarks().step(false); });
  share_key({"Ctrl+E"}, settled, [&mode] { mode.export_figure(); });
  share_key({"F5"}, open, [&mode] { mode.reload(); });
  share_key({"Ctrl+W"}, open, [&mode] { mode.close(); });
  connect(&study, &ShapeStudy::progressed, this, &Commands::refresh);
  connect(&work, &LandmarkWork::changed, this, &Commands::refresh);
}

}  // namespace ads
