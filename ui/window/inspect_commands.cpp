// The Inspect menu.
#include <QMenuBar>
#include <QShortcut>

#include "ui/window/commands.h"

namespace ads {

void Commands::add_inspect_menu() {
  QMenu& menu = *parts_.window.menuBar()->addMenu("&Inspect");
  InspectionMode& mode = parts_.inspection;
  Inspection& inspection = mode.inspection();
  InspectionFiles& files = mode.files();
  const Test active = [&mode] { return mode.active(); };
  const Test judged = [&mode] { return mode.active() && mode.files().can_export(); };
  add(menu, {"&Inspect parts against good ones", {{"Ctrl+I"}}}, [&mode] { mode.enter(); });
  menu.addSeparator();
  add(menu, {"Choose the &good folder…", {}, {}, active}, [&files] { files.choose_good(); });
  add(menu, {"&Add parts…", {}, {}, active}, [&files] { files.choose_parts(); });
  add(menu, {"Add a &folder of parts…", {}, {}, active},
      [&files] { files.choose_folder_of_parts(); });
  QMenu& alarms = *menu.addMenu("Fa&lse alarms");
  for (const int percent : {1, 2, 5, 10, 20}) {
    const double rate = percent / 100.0;
    add_check(
        alarms, {QString("%1% of good parts may fail").arg(percent), {}, {}, active},
        [&inspection, rate] { return inspection.spec().false_alarms == rate; },
        [&inspection, rate](bool) { inspection.set_false_alarms(rate); });
  }
  menu.addSeparator();
  add(menu, {"Export &verdicts…", {}, {}, judged}, [&files] { files.export_table(); });
  add(menu, {"Export the inspection’s &report…", {}, {}, judged},
      [&files] { files.export_report(); });
  add(menu, {"&Close inspection", {}, {}, active}, [&mode] { mode.close(); });

  // They are a list's keys, and a list is never on show with the parts.
  const auto share_key = [&](const char* key, const std::function<void()>& act) {
    auto* shortcut = new QShortcut(QKeySequence(key), &parts_.window, this, act);
    refreshers_.emplace_back([shortcut, judged] { shortcut->setEnabled(judged()); });
  };
  share_key("Up", [&mode] { mode.list().step(-1); });
  share_key("Down", [&mode] { mode.list().step(1); });
  connect(&inspection, &Inspection::progressed, this, &Commands::refresh);
  connect(&parts_.pages, &Pages::turned, this, &Commands::refresh);
}

}  // namespace ads
