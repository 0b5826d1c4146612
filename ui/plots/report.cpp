#include "ui/plots/report.h"

#include "ui/plots/chart.h"
#include "ui/plots/plots.h"

namespace ads {

void write_plots(const QString& path, const PairList& list, const PairResults& results,
                 Convention convention, PckLength length, const QString& remark,
                 std::optional<int> width) {
  const ListPlots of_list{list, results, convention, theme_on(Qt::white), remark};
  std::vector<Plot> plots;
  if (list.truth == Truth::keypoints) {
    plots = {of_list.pck_curves(length), of_list.against_keypoints(Measure::d),
             of_list.against_keypoints(Measure::d_full), of_list.reliability_curve(length)};
  }
  if (list.truth == Truth::outlines) plots.push_back(of_list.iou_curves());
  if (list.has_true_differences) {
    for (const Measure measure : kTrueMeasures) plots.push_back(of_list.against_truth(measure));
  }
  const Plot retrials = of_list.retrials(Measure::d);
  if (!retrials.series.empty() || plots.empty()) plots.push_back(retrials);
  write_charts(path, plots, width);
}

}  // namespace ads
