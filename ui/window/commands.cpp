// The File, Edit, Pairs, Engine and Help menus; view_commands.cpp has View and the tool bar.
#include "ui/window/commands.h"

#include <QApplication>
#include <QClipboard>
#include <QShortcut>

#include "ui/view/details_panel.h"
#include "ui/view/finding_commands.h"
#include "ui/view/input_slot.h"
#include "ui/widgets/icons.h"
#include "ui/window/help.h"
#include "ui/window/manual.h"

namespace ads {

Commands::Commands(const WindowParts& parts)
    : parts_(parts), session_(parts.session), view_(parts.view) {
  add_file_menu();
  add_edit_menu();
  add_view_menu();
  add_pairs_menu();
  add_inspect_menu();
  add_collection_menu();
  add_engine_menu();
  add_help_menu();
  add_tool_bar();
  connect(&session_, &Session::changed, this, &Commands::refresh);
  connect(&view_, &ViewState::options_changed, this, &Commands::refresh);
  connect(&parts.run, &Run::progressed, this, &Commands::refresh);
  connect(&parts.docks, &Docks::changed, this, &Commands::refresh);
  refresh();
}

void Commands::refresh() {
  for (const auto& refresher : refreshers_) refresher();
}

QAction* Commands::add(QMenu& menu, const Command& command, const std::function<void()>& act) {
  QAction* action = menu.addAction(command.text);
  action->setShortcuts(command.keys);
  if (!command.keys.isEmpty()) {
    action->setToolTip(action->toolTip() + " (" + command.keys[0].toString() + ")");
  }
  if (!command.icon.isEmpty()) {
    action->setIcon(line_icon(command.icon));
    action->setIconVisibleInMenu(false);
    by_icon_[command.icon] = action;
  }
  if (command.enabled) {
    refreshers_.emplace_back([action, test = command.enabled] { action->setEnabled(test()); });
  }
  connect(action, &QAction::triggered, this, [this, act] {
    act();
    refresh();
  });
  return action;
}

QAction* Commands::add_check(QMenu& menu, const Command& command, const Test& on,
                             const std::function<void(bool)>& set) {
  QAction* action = add(menu, command, [on, set] { set(!on()); });
  action->setCheckable(true);
  refreshers_.emplace_back([action, on] { action->setChecked(on()); });
  return action;
}

void Commands::share_key(const QKeySequence& key, const Test& works,
                         const std::function<void()>& act) {
  auto* shortcut = new QShortcut(key, &parts_.window, this, act);
  refreshers_.emplace_back([shortcut, works] { shortcut->setEnabled(works()); });
}

void Commands::add_file_menu() {
  QMenu& file = *menus_->addMenu("&File");
  Opener& opener = parts_.opener;
  add(file, {"Ne&w tab", {{"Ctrl+T"}}}, parts_.tabs.add);
  add(file, {"&Open…", {{"Ctrl+O"}}, "open"}, [&opener] { opener.choose_files(); });
  add(file, {"Open &folder…", {{"Ctrl+Shift+O"}}}, [&opener] { opener.choose_folder(); });
  add(file, {"Pa&ir two folders…"}, [&opener] { opener.choose_two_folders(); });
  add_recent_menu(file);
  add(file, {"Open the sam&ple"}, [&opener] { opener.open_sample(); });
  add(file, {"Use a source &mask…", {}, {}, has_pair_},
      [&opener] { opener.choose_mask(Side::source); });
  add(file, {"Use a &target mask…", {}, {}, has_pair_},
      [&opener] { opener.choose_mask(Side::target); });
  add(file, {"Re&load", {{"F5"}}, {}, has_pair_}, [this] { session_.reload(); });
  file.addSeparator();
  add(file, {"&Save comparison", {{"Ctrl+S"}}, {}, has_pair_}, [this] { parts_.saver.save(); });
  add(file, {"Save comparison &as…", {{"Ctrl+Shift+S"}}, {}, has_pair_},
      [this] { parts_.saver.save_as(); });
  file.addSeparator();
  add(file, {"&Export figure…", {{"Ctrl+E"}}, "export", has_result_}, [this] {
    parts_.exporter.export_figure(parts_.docks.browser().table().selected_rows());
  })->setIconText("Export");
  add(file, {"Export a&nimation…", {}, {}, has_result_},
      [this] { parts_.exporter.export_animation(); });
  add(file, {"Export plo&t…", {}, {}, [this] { return parts_.pages.comparing(); }},
      [this] { parts_.exporter.export_plot(parts_.docks.plots().plot(theme_on(Qt::white))); });
  file.addSeparator();
  add(file, {"Ne&xt tab", {{"Ctrl+Tab"}}}, [this] { parts_.tabs.step(1); });
  add(file, {"Pre&vious tab", {{"Ctrl+Shift+Tab"}}}, [this] { parts_.tabs.step(-1); });
  add(file, {"&Close tab", {{"Ctrl+W"}}}, parts_.tabs.close);
  add(file, {"&Quit", {{"Ctrl+Q"}}}, [this] { parts_.window.window()->close(); });
}

void Commands::add_recent_menu(QMenu& file) {
  QMenu* recent = file.addMenu("Open &recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    const QList<QStringList> entries = recent_entries();
    for (const QStringList& paths : entries) {
      recent->addAction(plain_menu_text(recent_title(paths)), this,
                        [this, paths] { parts_.opener.open_paths(paths); });
    }
    recent->addSeparator();
    recent->addAction("Clear", &clear_recent_entries)->setEnabled(!entries.isEmpty());
  });
}

void Commands::add_edit_menu() {
  QMenu& edit = *menus_->addMenu("&Edit");
  QAction* undo = parts_.undo.createUndoAction(&edit, "&Undo");
  QAction* redo = parts_.undo.createRedoAction(&edit, "&Redo");
  undo->setShortcut({"Ctrl+Z"});
  redo->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
  edit.addActions({undo, redo});
  edit.addSeparator();
  add(edit, {"&Copy figure", {{"Ctrl+C"}}, {}, has_pair_}, [this] {
    const auto* label = qobject_cast<QLabel*>(QApplication::focusWidget());
    if (!label || !label->hasSelectedText()) return parts_.exporter.copy_figure();
    QApplication::clipboard()->setText(label->selectedText());
  });
  add(edit, {"&Paste image", {{"Ctrl+V"}}}, [this] {
    const auto* slot = qobject_cast<InputSlot*>(QApplication::focusWidget());
    const auto* panel = qobject_cast<PanelView*>(QApplication::focusWidget());
    std::optional<Side> side;
    if (slot) side = slot->side();
    if (panel) side = panel->input();
    parts_.opener.open_content(QApplication::clipboard()->mimeData(), side);
  });
  const Test has_image = [this] { return session_.latest_images() != BySide<ImageSpec>(); };
  add(edit, {"&Swap source and target", {{"X"}}, "swap", has_image}, [this] {
    session_.swap();
  })->setIconText("Swap");
  edit.addSeparator();
  add_tools(edit);
  edit.addSeparator();
  add_finding_menu(edit);
  add_check(
      edit, {"&Notes", {{"N"}}, {}, has_pair_}, [this] { return parts_.docks.notes_wanted(); },
      [this](bool on) { parts_.docks.want_notes(on); });
}

void Commands::add_finding_menu(QMenu& edit) {
  QMenu& menu = *edit.addMenu("&Finding");
  const Test editable = [this] { return has_result_() && findings_are_editable(session_); };
  const Test chosen = [this, editable] { return editable() && view_.finding(); };
  for (const FindingCommand& command : finding_commands()) {
    add(menu, {command.text, {command.key}, {}, chosen}, [this, run = command.run] {
      run(session_, view_, view_.finding().value(), parts_.window);
    });
  }
  add(menu,
      {"Re&store the dismissed",
       {},
       {},
       [=, this] { return editable() && count_dismissed(session_) > 0; }},
      [this] { restore_dismissed(session_); });
  connect(&view_, &ViewState::finding_changed, this, &Commands::refresh);
}

void Commands::add_tools(QMenu& edit) {
  for (const auto& [tool, text, key, icon] :
       {std::tuple(Tool::select, "Select the &object", "C", "box"),
        std::tuple(Tool::brush, "&Brush the mask", "B", "brush"),
        std::tuple(Tool::eraser, "&Erase from the mask", "E", "eraser"),
        std::tuple(Tool::landmarks, "Place &landmarks", "L", "landmarks")}) {
    add_option(edit, {text, {{key}}, icon, has_pair_}, &ViewOptions::tool, tool, Tool::none);
  }
  const Test brushing = [this] { return view_.options().brushing(); };
  for (const auto& [text, key, way] :
       {std::tuple("Smaller brush", "[", -1), std::tuple("Larger brush", "]", 1)}) {
    add(edit, {text, {{key}}, {}, brushing}, [this, step = way] {
      view_.change([step](ViewOptions& options) {
        options.brush_radius += step * (1 + options.brush_radius / 5);
        options.brush_radius = std::clamp(options.brush_radius, kSmallestBrush, kLargestBrush);
      });
    });
  }
  Corrector& corrector = parts_.corrector;
  add(edit,
      {"&Delete the landmark or selection",
       {{"Del"}},
       {},
       [this] {
         return view_.options().tool == Tool::landmarks || view_.options().tool == Tool::select;
       }},
      [&corrector] { corrector.delete_selected(); });
  add(edit, {"Remove &all corrections", {}, {}, [this] { return !session_.corrections().empty(); }},
      [&corrector] { corrector.clear_all(); });
}

void Commands::add_pairs_menu() {
  QMenu& pairs = *menus_->addMenu("&Pairs");
  Run& run = parts_.run;
  RunDock& browser = parts_.docks.browser();
  const Test listing = [&run] { return run.is_open(); };
  add(pairs, {"&Previous pair", {{"Up"}}, {}, listing}, [&browser] { browser.table().step(-1); });
  add(pairs, {"&Next pair", {{"Down"}}, {}, listing}, [&browser] { browser.table().step(1); });
  for (const auto& [text, key, mark] : {std::tuple("A&ccept", "A", Mark::accepted),
                                        {"&Reject", "R", Mark::rejected},
                                        {"Clear the &mark", "Backspace", Mark::none}}) {
    add(pairs, {text, {{key}}, {}, listing},
        [&browser, given = mark] { browser.table().mark(given); });
  }
  using enum RunDock::Layout;
  for (const auto& [text, key, layout] : {std::tuple("As a &strip", "Ctrl+Shift+G", strip),
                                          {"As a &table", "Ctrl+L", table},
                                          {"As a &gallery", "Ctrl+G", gallery}}) {
    add_check(
        pairs, {text, {{key}}, {}, listing},
        [&browser, as = layout] { return browser.shown_as() == as; },
        [&browser, as = layout](bool on) { browser.show_as(on ? as : table); });
  }
  add(pairs, {"F&ilter", {{"Ctrl+F"}}, {}, listing}, [&browser] { browser.start_filtering(); });
  add_check(
      pairs, {"Compute &all", {{"Ctrl+R"}}, {}, listing}, [&run] { return run.computing_all(); },
      [&run](bool on) { run.compute_all(on); });
  add(pairs, {"&Export table…", {{"Ctrl+Shift+E"}}, {}, listing},
      [this, &browser] { parts_.exporter.export_table(browser.table().visible_rows()); });
  add_report_menu(pairs);
  pairs.addSeparator();
  add(pairs, {"&Find similar…", {{"Ctrl+Shift+F"}}}, [this] { parts_.opener.find_similar(); });
}

void Commands::add_report_menu(QMenu& pairs) {
  QMenu& report = *pairs.addMenu("Export rep&ort");
  for (const auto& [text, measure] :
       std::initializer_list<std::pair<const char*, std::optional<Measure>>>{
           {"Worst in &shape…", Measure::d},
           {"Worst in &appearance…", Measure::a},
           {"Strongest &findings…", Measure::worst},
           {"As the &table is sorted…", {}}}) {
    add(report, {text, {}, {}, [this] { return parts_.run.is_open(); }}, [this, by = measure] {
      parts_.exporter.export_report(parts_.docks.browser().table().visible_rows(), by);
    });
  }
}

void Commands::add_engine_menu() {
  engine_menu_ = menus_->addMenu("&Method");
  for (const QString& name : engine_names()) {
    add_check(
        *engine_menu_, {"Align by " + engine_title(name)},
        [this, name] { return session_.engine() == name; },
        [this, name](bool) { session_.set_engine(name); });
  }
  engine_menu_->addSeparator();
  const auto method = [this] { return session_.request().pair.method; };
  add_check(
      *engine_menu_,
      {"&Best quality for this pair",
       {{"Q"}},
       {},
       [this, method] { return session_.has_pair() && method().offers_best(); }},
      [method] { return method().quality_given() == Quality::best; },
      [this](bool on) { session_.set_quality(on ? Quality::best : Quality::fast); });
  engine_menu_->addSeparator();
  for (const PoseModel pose : {PoseModel::affine, PoseModel::perspective}) {
    add_check(
        *engine_menu_, {pose_name(pose) + " pose"},
        [this, pose] { return session_.pose() == pose; },
        [this, pose](bool) { session_.set_pose(pose); });
  }
  engine_menu_->addSeparator();
  for (const auto& [text, member] :
       {std::pair("&Whole picture as the object", &Assumptions::whole_picture),
        {"&No mirrored pose", &Assumptions::no_mirror}}) {
    add_check(
        *engine_menu_, {text}, [this, flag = member] { return session_.assumptions().*flag; },
        [this, flag = member](bool on) {
          Assumptions assumptions = session_.assumptions();
          assumptions.*flag = on;
          session_.set_assumptions(assumptions);
        });
  }
  engine_menu_->addSeparator();
  for (const int most : {kListedFindings, 20, kMostFindings}) {
    add_check(
        *engine_menu_, {QString("up to %1 findings").arg(most)},
        [this, most] { return session_.findings() == most; },
        [this, most](bool) { session_.set_findings(most); });
  }
  engine_menu_->addSeparator();
  engine_menu_->setToolTipsVisible(true);
  for (const auto& [convention, help] :
       {std::pair(Convention::object, "Measures are relative to the object, as the eye sees them"),
        {Convention::paper, "Measures are relative to the images, each taken as a square"}}) {
    add_option(*engine_menu_, {convention_name(convention) + " convention"},
               &ViewOptions::convention, convention, convention)
        ->setToolTip(help);
  }
}

void Commands::add_help_menu() {
  QMenu& help = *menus_->addMenu("&Help");
  add(help, {"&Manual", {{"Shift+F1"}}}, [this] { show_manual(parts_.window); });
  add(help, {"&Keys", {{"F1"}}}, [this] { show_keys(parts_.window, *menus_); });
  add(help, {"&About"}, [this] { show_about(parts_.window); });
}

}  // namespace ads
