#pragma once

#include "ui/window/commands.h"
#include "ui/window/workspace.h"

namespace ads {

// Composes the window's parts around a workspace, which outlives it.
class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(Workspace& workspace);

  Opener& opener() { return opener_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void show_title();

  Session& session_;
  Run& run_;
  ViewState& view_;
  Settings settings_ = load_settings();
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
