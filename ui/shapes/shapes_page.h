#pragma once

#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/shapes/landmark_tab.h"
#include "ui/shapes/space_tab.h"
#include "ui/widgets/banner.h"

namespace ads {

class VariationTab;

// What a collection shows beside its gallery: the work's progress, and then a tab for each of the
// shape space, the maps of variation and the landmarks.
class ShapesPage : public QWidget {
  Q_OBJECT

 public:
  enum class Tab { space, variation, landmarks };

  // `exports` is the menu of its Export button.
  ShapesPage(ShapeStudy& study, LandmarkWork& landmarks, Notices& notices, QMenu* exports);

  Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
  void turn_to(Tab tab) { tabs_->setCurrentIndex(static_cast<int>(tab)); }
  LandmarkTab& landmarks() const { return *landmark_tab_; }
  void choose_groups();
  // The maps if they are on show, and else the shape space. Throws an Error.
  void write_figure(const QString& path) const;

 signals:
  void close_wanted();

 private:
  QWidget* waiting_part();
  QWidget* ready_part(QMenu* exports);
  void follow_progress();

  ShapeStudy& study_;
  QStackedWidget* parts_ = new QStackedWidget;
  Label* title_ = new Label(&Theme::ink, 1.6, QFont::DemiBold);
  Label* activity_ = new Label(&Theme::muted);
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* cancel_ = new QPushButton("Cancel");
  QPushButton* go_on_ = new QPushButton("Go on");
  QPushButton* close_ = new QPushButton("Close");

  Banner* outdated_ = new Banner(&Theme::warning);
  QTabBar* tabs_ = new QTabBar;
  QPushButton* groups_ = new QPushButton("Compare groups…");
  SpaceTab* space_tab_;
  VariationTab* variation_tab_;
  LandmarkTab* landmark_tab_;
};

}  // namespace ads
