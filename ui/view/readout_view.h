#pragma once

#include <QBoxLayout>

#include "core/figure/readouts.h"
#include "ui/run/standing.h"
#include "ui/widgets/label.h"

namespace ads {

// A measure's name, value and uncertainty. In a list, a dot on a line under it shows where it lies
// among the other pairs'.
class ReadoutView : public QWidget {
 public:
  explicit ReadoutView(Measure measure);

  Measure measure() const { return measure_; }
  void show_value(const Reading& reading);
  void show_standing(const std::optional<Standing>& standing);
  void set_on_one_line(bool on);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Measure measure_;
  QBoxLayout* layout_ = new QBoxLayout(QBoxLayout::TopToBottom, this);
  Label* value_;
  Label* interval_;
  std::optional<Standing> standing_;
};

}  // namespace ads
