#pragma once

#include <QTreeWidget>

#include "core/figure/scene.h"

namespace ads {

// A figure's rows, which can be put in another order, each with a tick for every finding.
class FigureContents : public QWidget {
  Q_OBJECT

 public:
  // It edits both in place, and moves `order` as it moves `rows`.
  FigureContents(std::vector<Scene>& rows, std::vector<size_t>& order);

 signals:
  void rows_moved();
  void findings_chosen();

 private:
  void fill();
  void move_row(int by);

  std::vector<Scene>& rows_;
  std::vector<size_t>& order_;
  QTreeWidget* tree_ = new QTreeWidget;
};

}  // namespace ads
