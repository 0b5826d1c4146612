#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QSlider>

#include "ui/plots/chart.h"
#include "ui/shapes/collection.h"
#include "ui/shapes/picture_view.h"
#include "ui/widgets/label.h"

namespace ads {

// The specimens on two components of shape, and the mean bent along one.
class SpaceTab : public QWidget {
 public:
  explicit SpaceTab(Collection& collection);

  // The plot, with the shapes at its axes' ends. Throws an Error.
  void write_figure(const QString& path) const;

 protected:
  bool event(QEvent* event) override;

 private:
  QLayout* plot_part();
  QLayout* bend_part();
  void follow_collection();
  void redraw();
  void bend();

  Collection& collection_;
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
