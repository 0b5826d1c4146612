#pragma once

#include "ui/window/commands.h"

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

  Workspace& workspace_;
  Settings settings_ = load_settings();
  Saver saver_{workspace_, *this};
  Opener opener_{workspace_, saver_, *this};
  Exporter exporter_{workspace_, *this};
  Pages* pages_ = new Pages(workspace_, opener_);
  Docks docks_{*this, workspace_, opener_, *pages_};
  Commands commands_{
      {*this, workspace_, opener_, saver_, exporter_, *pages_, docks_, settings_.appearance}};
};

}  // namespace ads
