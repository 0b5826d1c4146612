#pragma once

#include <QListView>

#include "ui/shapes/landmark_work.h"
#include "ui/widgets/label.h"

namespace ads {

class SheetModel;

// The contact sheet: every specimen with its outline and landmarks, the least usual first.
class SheetTab : public QWidget {
 public:
  SheetTab(Collection& collection, const LandmarkWork& work);

 private:
  Label* about_ = new Label(&Theme::muted);
  QListView* tiles_ = new QListView;
  SheetModel* model_;
};

}  // namespace ads
