#pragma once

#include "core/evaluate/evaluation.h"
#include "core/figure/theme.h"
#include "ui/plots/plot.h"

namespace ads {

// The error on the object at each stage; `comparison` may be null.
Plot error_left_plot(const Comparison* comparison, const Theme& theme);

// A list's classes in name order. A class's place decides its class_style().
QStringList classes_of(const PairList& list);

// A number of each row, where it has one.
struct Axis {
  QString label;
  std::function<std::optional<double>(size_t row)> value;
};

// Plots of the rows that have been computed so far.
struct ListPlots {
  const PairList& list;
  const PairResults& results;
  Convention convention;
  Theme theme;
  QString remark = {};  // Added to each plot's origin.

  Axis axis(Measure measure) const;
  Plot histogram(const Axis& across) const;
  Plot scatter(const Axis& across, const Axis& up) const;
  Plot pck_curves(PckLength length) const;
  // The share of good alignments in each tenth of the range of `confidence`.
  Plot reliability_curve(PckLength length) const;
  // `measure` is d or d_full.
  Plot against_keypoints(Measure measure) const;
  // Each retrial's value against the first.
  Plot retrials(Measure measure) const;
  Plot iou_curves() const;
  // One panel of the paper's Figure 4. `measure` is one of kTrueMeasures.
  Plot against_truth(Measure measure) const;

 private:
  Plot with_origin(Plot plot) const;
};

}  // namespace ads
