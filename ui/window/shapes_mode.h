#pragma once

#include <QMenu>

#include "ui/jobs/waiting.h"
#include "ui/shapes/shapes_page.h"
#include "ui/window/opener.h"
#include "ui/window/pages.h"
#include "ui/window/workspace.h"

namespace ads {

// Fits a collection of specimens into the window: its page, and its exports.
class ShapesMode : public QObject {
 public:
  ShapesMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window);

  Collection& collection() const { return collection_; }
  LandmarkWork& landmark_work() const { return landmarks_; }
  bool on_page() const { return pages_.shows(page_); }
  // Whether it has a result that may be exported as it is.
  bool settled() const {
    return collection_.result() && !collection_.outdated() && !landmarks_.propagating();
  }

  // These need a collection that is open.
  void choose_template();
  ShapesPage& show_page();
  QMenu& export_menu() const { return *exports_; }
  void export_figure();
  void export_files(bool aligned);
  void export_report();

 private:
  void open(const QString& folder);
  bool takes(const QStringList& paths);
  void follow_collection();
  // Asks if there are landmarks that are being placed, or could not be saved.
  bool may_close();
  // Runs `write` unless no path was chosen, or the result no longer holds.
  void export_to(const QString& path, const std::function<void()>& write);
  bool wait_for(const QString& label, const ExportWork& write);

  Workspace& workspace_;
  Collection& collection_;
  LandmarkWork& landmarks_;
  Notices& notices_;
  Pages& pages_;
  QWidget& window_;
  QMenu* exports_;
  ShapesPage* page_ = nullptr;  // Made when it is first needed.
};

}  // namespace ads
