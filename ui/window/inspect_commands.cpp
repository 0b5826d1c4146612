// The Inspect menu.

#include "ui/window/commands.h"

namespace ads {

void Commands::add_inspect_menu() {
  QMenu& menu = *menus_->addMenu("&Inspect");
  InspectionMode& mode = parts_.inspection;
  Inspection& inspection = mode.inspection();
  const Test active = [&mode] { return mode.active(); };
  const Test judged = [&] {
    return inspection.is_open() && parts_.run.rows().tally().computed > 0;
  };
  add(menu, {"&Inspect parts against good ones", {{"Ctrl+I"}}},
      [this] { parts_.opener.start_inspection(); });
  menu.addSeparator();
  add(menu, {"Choose the &good folder…", {}, {}, active}, [&mode] { mode.choose_good(); });
  add(menu, {"&Open a reference…", {}, {}, active}, [&mode] { mode.choose_reference(); });
  add(menu, {"&Add parts…", {}, {}, active}, [&mode] { mode.choose_parts(); });
  add(menu, {"Add a &folder of parts…", {}, {}, active},
      [&mode] { mode.choose_folder_of_parts(); });
  const Test has_part = [&] {
    return inspection.is_open() && parts_.run.current() && view_.options().tool == Tool::none;
  };
  const auto remove = [&] { inspection.remove(parts_.run.current().value()); };
  add(menu, {"Re&move this part", {}, {}, has_part}, remove);
  share_key({"Del"}, has_part, remove);
  const Test learnt = [&inspection] { return inspection.is_open() && inspection.inspector(); };
  add(menu,
      {"Show &what was judged…",
       {{"Ctrl+J"}},
       {},
       [&, learnt] { return learnt() && parts_.run.current(); }},
      [&mode] { mode.show_map(); });
  menu.addSeparator();
  add(menu,
      {"&Draw what is judged…",
       {},
       {},
       [&inspection, learnt] { return learnt() && inspection.learns(); }},
      [&mode] { mode.draw_regions(); });
  add(menu, {"&Check against faulty parts…", {}, {}, learnt}, [&mode] { mode.check_faulty(); });
  add(menu, {"Set the limit by &hand…", {}, {}, learnt}, [&mode] { mode.choose_limit({}); });
  QMenu& alarms = *menu.addMenu("Fa&lse alarms");
  for (const int percent : {1, 2, 5, 10, 20}) {
    const double rate = percent / 100.0;
    add_check(
        alarms, {QString("%1% of good parts may fail").arg(percent), {}, {}, active},
        [&inspection, rate] { return inspection.limit() == LimitChoice{rate}; },
        [&inspection, rate](bool) { inspection.set_limit({rate}); });
  }
  menu.addSeparator();
  add(menu, {"&Save the reference…", {}, {}, learnt}, [&mode] { mode.save_reference(); });
  add(menu, {"Export &verdicts…", {}, {}, judged}, [&mode] { mode.export_table(); });
  add(menu, {"Export the inspection’s &report…", {}, {}, judged},
      [&mode] { mode.export_report(); });

  connect(&parts_.pages, &Pages::turned, this, &Commands::refresh);
  connect(&inspection, &Inspection::changed, this, &Commands::refresh);
}

}  // namespace ads
