#pragma once

#include <QMainWindow>
#include <QMenuBar>

#include "ui/export/exporter.h"
#include "ui/window/docks.h"
#include "ui/window/inspection_mode.h"
#include "ui/window/opener.h"
#include "ui/window/saver.h"
#include "ui/window/settings.h"
#include "ui/window/shapes_mode.h"

namespace ads {

// What the menus act on.
struct WindowParts {
  QMainWindow& window;
  TabActions tabs;
  Session& session;
  ViewState& view;
  Run& run;
  Corrector& corrector;
  QUndoGroup& undo;
  Opener& opener;
  Saver& saver;
  Exporter& exporter;
  Pages& pages;
  Docks& docks;
  InspectionMode& inspection;
  ShapesMode& shapes;
  Appearance& appearance;
};

// Builds the menus and the tool bar, and keeps each action's state in step with what it acts on.
class Commands : public QObject {
 public:
  explicit Commands(const WindowParts& parts);

  // The menus and the tool bar, on one line.
  QWidget& header() const { return *header_; }

 private:
  using Test = std::function<bool()>;

  struct Command {
    QString text;
    QList<QKeySequence> keys = {};
    QString icon = {};
    Test enabled = {};
  };

  QAction* add(QMenu& menu, const Command& command, const std::function<void()>& act);
  // Checked while `on` holds; `set` gets the state that the user asked for.
  QAction* add_check(QMenu& menu, const Command& command, const Test& on,
                     const std::function<void(bool)>& set);
  // A key that another command has too. The two never work at once.
  void share_key(const QKeySequence& key, const Test& works, const std::function<void()>& act);
  // A check for whether one of the view's options has `value`. Unchecking it sets `otherwise`.
  template <typename Part, typename Value>
  QAction* add_option(QMenu& menu, const Command& command, Part part, Value value, Value otherwise);

  void add_file_menu();
  void add_recent_menu(QMenu& file);
  void add_edit_menu();
  void add_finding_menu(QMenu& edit);
  void add_tools(QMenu& edit);
  void add_view_menu();
  void add_overlays(QMenu& view);
  void add_findings(QMenu& view);
  void add_zoom(QMenu& view);
  void add_pairs_menu();
  void add_report_menu(QMenu& pairs);
  void add_inspect_menu();
  void add_collection_menu();
  void add_engine_menu();
  void add_help_menu();
  void add_tool_bar();
  void step_back();
  void refresh();

  WindowParts parts_;
  std::unique_ptr<QWidget> header_ = std::make_unique<QWidget>();
  QMenuBar* menus_ = new QMenuBar(header_.get());
  Session& session_;
  ViewState& view_;
  Test has_pair_ = [this] { return parts_.pages.comparing() && session_.has_pair(); };
  Test has_result_ = [this] { return parts_.pages.comparing() && session_.has_result(); };
  std::vector<std::function<void()>> refreshers_;
  QMap<QString, QAction*> by_icon_;
  QMenu* engine_menu_ = nullptr;
};

template <typename Part, typename Value>
QAction* Commands::add_option(QMenu& menu, const Command& command, Part part, Value value,
                              Value otherwise) {
  return add_check(
      menu, command,
      [this, part, value] {
        ViewOptions options = view_.options();
        return std::invoke(part, options) == value;
      },
      [this, part, value, otherwise](bool on) {
        view_.change(
            [&](ViewOptions& options) { std::invoke(part, options) = on ? value : otherwise; });
      });
}

}  // namespace ads
