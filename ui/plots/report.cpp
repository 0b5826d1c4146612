#include "ui/plots/report.h"

#include "ui/plots/chart.h"
#include "ui/plots/plots.h"

namespace ads {

void write_plots(const QString& path, const PairList& list, const PairResults& results,
                 Convention convention, PckLength length) {
  const ListPlots of_list{list, results, convention, theme_on(Qt::white)};
  std::vector<Plot> plots;
  if (list.truth == Truth::keypoints) plots.push_back(of_list.pck_curves(length));
  if (list.truth == Truth::outlines) plots.push_back(of_list.iou_curves());
  if (list.has_true_differences) {
    for (const Measure measure : kTrueMeasures) plots.push_back(of_list.against_truth(measure));
  }
  write_charts(path, plots);
}

}  // namespace ads
