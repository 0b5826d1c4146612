// The Collection menu.

#include "ui/window/commands.h"

namespace ads {

void Commands::add_collection_menu() {
  QMenu& menu = *menus_->addMenu("&Collection");
  ShapesMode& mode = parts_.shapes;
  Collection& collection = mode.collection();
  LandmarkWork& work = mode.landmark_work();
  const Test open = [&collection] { return collection.is_open(); };
  const Test ready = [&collection] { return collection.result() != nullptr; };
  const Test settled = [&mode] { return mode.settled(); };
  const auto on_tab = [&mode](ShapesPage::Tab tab) -> ShapesPage& {
    mode.show_page().turn_to(tab);
    return mode.show_page();
  };
  const auto landmarks = [on_tab]() -> LandmarkTab& {
    return on_tab(ShapesPage::Tab::landmarks).landmarks();
  };

  add(menu, {"&Open a folder of specimens…"}, [this] { parts_.opener.choose_folder(); });
  menu.addSeparator();
  for (int tab = 0;
       const char* text : {"&Shape space", "&Variation", "&Landmarks", "Contact s&heet"}) {
    add(menu, {text, {{QString("Alt+%1").arg(tab + 1)}}, {}, open},
        [on_tab, tab] { on_tab(static_cast<ShapesPage::Tab>(tab)); });
    ++tab;
  }
  RunTable& table = parts_.docks.browser().table();
  add(menu, {"&Previous specimen", {{"Ctrl+PgUp"}}, {}, ready}, [&table] { table.step(-1); });
  add(menu, {"&Next specimen", {{"Ctrl+PgDown"}}, {}, ready}, [&table] { table.step(1); });
  add_check(
      menu, {"Against an earlier te&mplate…", {}, {}, open},
      [&] { return collection.has_template(); },
      [&](bool on) {
        on ? mode.choose_template() : static_cast<void>(collection.open(collection.folder()));
      });
  const Test grouped = [&collection] {
    return collection.result() && collection.shapes().groups().size() > 1;
  };
  add(menu, {"Compare two &groups’ means…", {}, {}, grouped},
      [&mode] { mode.show_page().choose_groups(); });
  menu.addSeparator();
  const Test editable = [=, &work] { return ready() && work.editable(); };
  add_check(
      menu,
      {"Choose the o&bject by clicking",
       {},
       {},
       [=, &collection] { return editable() && !collection.has_template(); }},
      [&work] { return work.set().object.has_value(); },
      [&, landmarks](bool on) {
        on ? landmarks().start_choosing() : work.choose_object(collection.current(), {});
      });
  add(menu, {"Place new landmarks by cl&icking", {}, {}, editable},
      [landmarks] { landmarks().start_placing(); });
  add(menu, {"Load landmarks from a &file…", {}, {}, editable},
      [landmarks] { landmarks().choose_file(); });
  add(menu, {"Load landmarks from a fol&der…", {}, {}, editable},
      [landmarks] { landmarks().choose_folder(); });
  menu.addSeparator();
  QMenu& exports = mode.export_menu();
  exports.setParent(&menu, exports.windowFlags());
  menu.addMenu(&exports);
  add(exports, {"The &figure on show…", {}, {}, settled}, [&mode] { mode.export_figure(); });
  add(exports, {"The &tables, landmarks and mean…", {}, {}, settled},
      [&mode] { mode.export_files(false); });
  add(exports, {"Those, and the &aligned pictures…", {}, {}, settled},
      [&mode] { mode.export_files(true); });
  add(exports, {"A PDF &report…", {}, {}, settled}, [&mode] { mode.export_report(); });

  // Elsewhere these keys belong to a pair, and none is on show with the page.
  const Test propagated = [&] { return mode.on_page() && work.propagated(); };
  share_key({"."}, propagated, [landmarks] { landmarks().step(true); });
  share_key(Qt::Key_Comma, propagated, [landmarks] { landmarks().step(false); });
  share_key(
      {"Ctrl+E"}, [&mode] { return mode.on_page() && mode.settled(); },
      [&mode] { mode.export_figure(); });
  share_key({"F5"}, [&mode] { return mode.on_page(); }, [&collection] { collection.renew(); });
  connect(&collection, &Collection::outdated_changed, this, &Commands::refresh);
  connect(&work, &LandmarkWork::changed, this, &Commands::refresh);
}

}  // namespace ads
