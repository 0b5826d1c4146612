#pragma once

#include "ui/window/commands.h"
#include "ui/window/workspace.h"

namespace ads {

// One tab's widgets, composed around its workspace, which outlives them.
class Workbench : public QMainWindow {
  Q_OBJECT

 public:
  Workbench(Workspace& workspace, const TabActions& tabs, Settings& settings);

  Workspace& workspace() const { return workspace_; }
  Opener& opener() { return opener_; }
  // The menus and the tool bar, which the window shows above the tabs.
  QWidget& header() const { return commands_.header(); }

  QString title() const;
  // Whether it still shows the start page, with no more than one image.
  bool is_unused() const;
  // Asks about unsaved work.
  bool may_close() const { return workspace_.session.may_leave() && workspace_.run.may_close(); }
  // Writes how it is laid out and what it shows into the settings, for the next tab or run.
  void keep_settings();

 signals:
  void title_changed();  // Or whether its work is saved.

 private:
  Workspace& workspace_;
  Settings& settings_;
  Saver saver_;
  Opener opener_;
  Exporter exporter_;
  Pages* pages_;
  Docks docks_;
  InspectionMode inspection_;
  ShapesMode shapes_;
  Commands commands_;
};

}  // namespace ads
