#pragma once

#include "ui/window/opener.h"
#include "ui/window/pages.h"
#include "ui/window/workspace.h"

namespace ads {

// Fits an inspection into the window: its start page, what is dropped or chosen, and its exports.
class InspectionMode : public QObject {
 public:
  InspectionMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window);

  // Shows the inspection, or starts one.
  void enter();
  void close();
  bool leave_if_empty();  // False if it is not on show, or has been given anything.
  bool active() const { return pages_.shows(start_) || inspection_.is_open(); }
  Inspection& inspection() const { return inspection_; }

  // These ask.
  void choose_good();
  void choose_reference();
  void choose_parts();
  void choose_folder_of_parts();
  void draw_regions();
  void check_faulty();
  void choose_limit(const std::vector<Judgement>& faulty);
  void show_map();
  void save_reference();
  void export_table();
  void export_report();

 private:
  void take_good(const QStringList& paths);
  void take_parts(const QStringList& paths);
  // Asks for a path that is no input's, and tells how `write` went.
  void save_as(const QString& title, const QStringList& filters,
               const std::function<void(const QString& path)>& write);
  // `write` says whether it has.
  void export_as(
      const QString& title, const QString& filter,
      const std::function<bool(const QString& path, const std::vector<Judgement>&)>& write);

  Workspace& workspace_;
  Inspection& inspection_;
  Notices& notices_;
  Pages& pages_;
  QWidget& window_;
  QStringList faulty_;        // Those of the last check, which no export may replace.
  QWidget* start_ = nullptr;  // Made when it is first needed.
};

}  // namespace ads
