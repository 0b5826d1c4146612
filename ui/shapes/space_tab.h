#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QSlider>

#include "ui/plots/chart.h"
#include "ui/shapes/landmark_work.h"
#include "ui/shapes/picture_view.h"
#include "ui/widgets/label.h"

namespace ads {

// The specimens on two components of their shape or their landmarks', and the mean bent along one.
class SpaceTab : public QWidget {
 public:
  SpaceTab(Collection& collection, const LandmarkWork& work);

  // The plot, with the shapes at its axes' ends. Throws an Error.
  void write_figure(const QString& path) const;

 protected:
  bool event(QEvent* event) override;

 private:
  QLayout* plot_part();
  QLayout* bend_part();
  void follow_collection();
  // That of the whole object, or of the landmarks.
  std::shared_ptr<const ShapeCollection> space() const;
  void follow_space();
  void redraw();
  void bend();

  Collection& collection_;
  const LandmarkWork& work_;
  QComboBox* of_ = new QComboBox;
  QPushButton* ends_ = new QPushButton("Compare its ends");
  QBoxLayout* halves_ = new QBoxLayout(QBoxLayout::LeftToRight);
  QComboBox* across_ = new QComboBox;
  QComboBox* up_ = new QComboBox;
  Chart* chart_ = new Chart;
  QComboBox* along_ = new QComboBox;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  Label* deviations_ = new Label;
  PictureView* bent_ = new PictureView("Bent mean");
  bool bend_again_ = false;
  LatestJob bender_;
};

}  // namespace ads
