#pragma once

#include <QComboBox>
#include <QListView>
#include <QPushButton>
#include <QToolButton>

#include "ui/run/thumbnails.h"
#include "ui/shapes/gallery_model.h"
#include "ui/widgets/label.h"

namespace ads {

// The collection's images, between the choice of their order and the details of the one in hand.
// It stays beside the four columns while those show one of them.
class Gallery : public QWidget {
  Q_OBJECT

 public:
  Gallery(ShapeStudy& study, const LandmarkWork& landmarks);

  // Through the images as they are sorted.
  void step(int images);
  // While it is, choosing an image opens it.
  void set_comparing(bool comparing);

  QSize sizeHint() const override;

 signals:
  void back_wanted();

 private:
  void lay_out();
  void offer_measures();
  void sort();
  void follow_selection();

  ShapeStudy& study_;
  GalleryModel* model_;
  Thumbnails thumbnails_;
  QComboBox* measure_ = new QComboBox;
  QToolButton* reversed_ = new QToolButton;
  Label* title_ = new Label(&Theme::ink, 1.2, QFont::DemiBold);
  Label* tally_ = new Label(&Theme::muted);
  QPushButton* open_ = new QPushButton;
  bool comparing_ = false;
  QListView* list_ = new QListView;
  Label* name_ = new Label(&Theme::ink, 1, QFont::DemiBold);
  Label* details_ = new Label(&Theme::muted);
};

}  // namespace ads
