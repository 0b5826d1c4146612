#pragma once

#include <QMainWindow>
#include <QPlainTextEdit>

#include "ui/browser/browser_dock.h"
#include "ui/plots/plots_panel.h"
#include "ui/window/pages.h"

namespace ads {

// The inputs, the list, the plots and the notes, each shown while it has something to show.
class Docks : public QObject {
  Q_OBJECT

 public:
  // The window takes them over.
  struct Contents {
    QWidget* inputs;
    BrowserDock* browser;
    PlotsPanel* plots;
  };

  Docks(QMainWindow& window, Session& session, const Collection& collection, const ViewState& view,
        Pages& pages, const Contents& contents);

  BrowserDock& browser() const { return *browser_; }
  PlotsPanel& plots() const { return *plots_panel_; }

  bool plots_wanted() const { return plots_wanted_; }
  bool notes_wanted() const { return notes_wanted_; }
  void want_plots(bool wanted);
  void want_notes(bool wanted);

  // Each layout keeps its own places and sizes.
  QByteArray state();
  void restore(const QByteArray& state);

 signals:
  void changed();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  // In kAside the inputs stand beside the columns, which then have the window's whole height.
  enum Layout { kWelcome, kPair, kList, kAside };

  QDockWidget* add_plain_dock(const QString& name, QWidget* content);
  void connect_notes();
  Layout fitting_layout() const;
  void arrange();
  void share_room();

  QMainWindow& window_;
  Session& session_;
  const Collection& collection_;
  const ViewState& view_;
  Pages& pages_;
  PlotsPanel* plots_panel_;
  QPlainTextEdit* notes_edit_ = new QPlainTextEdit;
  QDockWidget* inputs_;
  BrowserDock* browser_;
  QDockWidget* plots_;
  QDockWidget* notes_;
  bool plots_wanted_ = true;
  bool notes_wanted_ = false;
  Layout layout_ = kWelcome;
  QMap<int, QByteArray> states_;
  double height_share_ = 0;  // Of the window, for the docks at the bottom.
  int given_height_ = 0;
};

}  // namespace ads
