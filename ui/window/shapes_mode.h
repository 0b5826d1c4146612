#pragma once

#include <QMenu>

#include "ui/window/opener.h"
#include "ui/window/pages.h"
#include "ui/window/workspace.h"

namespace ads {

class Gallery;
class ShapesPage;

// Fits a collection of specimens into the window: its page, its gallery, which stays beside the
// columns while they show one of its pairs, and its exports.
class ShapesMode : public QObject {
 public:
  ShapesMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window);

  const ShapeStudy& study() const { return study_; }
  const LandmarkWork& landmark_work() const { return landmarks_; }
  bool on_page() const;
  // Whether it has a result, and that or one of its pairs is on show.
  bool active() const;
  // Whether that result may be exported as it is.
  bool settled() const { return active() && !study_.outdated() && !landmarks_.carrying(); }

  void choose_folder();
  void open(const QString& folder);
  void reload() { study_.start(); }
  void close();
  // Asks if there are landmarks that are being placed, or could not be saved.
  bool may_close();

  // These need a collection that is open.
  ShapesPage& show_page();
  Gallery& gallery() const { return *gallery_; }

  QMenu& export_menu() const { return *exports_; }
  void export_figure();
  void export_files();
  void export_report();

 private:
  bool takes(const QStringList& paths);
  void arrange();
  bool may_replace_tables(const QString& out);
  bool wait_for(const QString& label, const std::function<void(const Progress&)>& write);

  Workspace& workspace_;
  ShapeStudy& study_;
  LandmarkWork& landmarks_;
  Opener& opener_;
  Pages& pages_;
  QWidget& window_;
  QMenu* exports_;
  // Made when they are first needed.
  ShapesPage* page_ = nullptr;
  Gallery* gallery_ = nullptr;
};

}  // namespace ads
