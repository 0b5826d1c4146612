#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "ui/shapes/landmark_tab.h"
#include "ui/shapes/sheet_tab.h"
#include "ui/shapes/space_tab.h"
#include "ui/widgets/banner.h"

namespace ads {

class VariationTab;

// What a collection shows beside its gallery, once it is ready: a tab for each of the
// shape space, the maps of variation, the landmarks and the contact sheet.
class ShapesPage : public QWidget {
 public:
  enum class Tab { space, variation, landmarks, sheet };

  // `exports` is the menu of its Export button.
  ShapesPage(Collection& collection, LandmarkWork& landmarks, Notices& notices, QMenu* exports);

  Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
  void turn_to(Tab tab) { tabs_->setCurrentIndex(static_cast<int>(tab)); }
  LandmarkTab& landmarks() const { return *landmark_tab_; }
  void choose_groups();
  // The maps if they are on show, and else the shape space. Throws an Error.
  void write_figure(const QString& path) const;

 private:
  QWidget* waiting_part();
  QWidget* ready_part(QMenu* exports);
  void follow_collection();

  Collection& collection_;
  const LandmarkWork& work_;
  QStackedWidget* parts_ = new QStackedWidget;
  Label* title_ = new Label(&Theme::ink, 1.6, QFont::DemiBold);

  Banner* outdated_ = new Banner(&Theme::warning);
  QTabBar* tabs_ = new QTabBar;
  QPushButton* groups_ = new QPushButton("Compare groups…");
  SpaceTab* space_tab_;
  VariationTab* variation_tab_;
  LandmarkTab* landmark_tab_;
  SheetTab* sheet_tab_;
};

}  // namespace ads
