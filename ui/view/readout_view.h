#pragma once

#include "core/figure/readouts.h"
#include "ui/run/standing.h"
#include "ui/widgets/label.h"

namespace ads {

// A measure's name, value and uncertainty on one line, with its sense in plain words where there is
// room. In a list, a dot on a line beside it shows where it lies among the other pairs'.
class ReadoutView : public QWidget {
 public:
  // Captions are as wide as that of `widest`, so that values line up.
  ReadoutView(Measure measure, Measure widest);

  Measure measure() const { return measure_; }
  void show_value(const Readout& readout);
  void show_standing(const std::optional<Standing>& standing);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void describe();

  Measure measure_;
  Label* value_;
  Label* interval_;
  Label* gloss_;
  std::optional<Standing> standing_;
};

}  // namespace ads
