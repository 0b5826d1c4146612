#pragma once

#include <QMainWindow>
#include <QPlainTextEdit>

#include "ui/run/plots_panel.h"
#include "ui/run/run_dock.h"
#include "ui/window/pages.h"

namespace ads {

// The list, its plots, the details and the notes, each shown while it has something to show.
class Docks : public QObject {
  Q_OBJECT

 public:
  // The window takes them over.
  struct Contents {
    RunDock* browser;
    PlotsPanel* plots;
  };

  Docks(QMainWindow& window, Session& session, const Run& run, ViewState& view, Pages& pages,
        const Contents& contents);

  RunDock& browser() const { return *browser_; }
  PlotsPanel& plots() const { return *plots_panel_; }

  bool notes_wanted() const { return notes_wanted_; }
  void want_notes(bool wanted);
  // A strip has no room for plots, so it turns into a table for them.
  bool plots_wanted() const { return view_.options().plots && layout_ != kStrip; }
  void want_plots(bool wanted);

  // Each layout keeps its own places and sizes.
  QByteArray state();
  void restore(const QByteArray& state);

 signals:
  void changed();

 private:
  // The numbers are stored. Those below 7 were layouts with other docks, and are passed over.
  enum Layout { kNoDocks = 7, kPair, kStrip, kTable, kGallery, kStripUnderPage, kBesidePage };

  QDockWidget* add_plain_dock(const QString& name, QWidget* content);
  void connect_notes();
  Layout fitting_layout() const;
  bool shows_plots() const;
  bool list_is_beside() const { return layout_ == kGallery || layout_ == kBesidePage; }
  void arrange();
  void share_room();

  QMainWindow& window_;
  Session& session_;
  const Run& run_;
  ViewState& view_;
  Pages& pages_;
  PlotsPanel* plots_panel_;
  QPlainTextEdit* notes_edit_ = new QPlainTextEdit;
  RunDock* browser_;
  QDockWidget* plots_;
  QDockWidget* notes_;
  QDockWidget* details_;
  bool notes_wanted_ = false;
  bool plots_had_room_ = true;
  Layout layout_ = kNoDocks;
  QMap<int, QByteArray> states_;
};

}  // namespace ads
