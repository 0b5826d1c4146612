#pragma once

#include <QWidget>

#include "core/figure/figure.h"
#include "ui/jobs/waiting.h"
#include "ui/plots/plot.h"
#include "ui/run/run.h"
#include "ui/state/view_state.h"

namespace ads {

// Takes results out of the window: figures, animations, plots, the table and its report.
class Exporter {
 public:
  Exporter(Session& session, Run& run, const ViewState& view, EngineJobs& engines, Notices& notices,
           QWidget& window);

  // Of those rows of the list if there are several, and else of the pair on show.
  void export_figure(const std::vector<size_t>& selected_rows);
  void copy_figure();
  void export_animation();
  void export_plot(const Plot& plot);
  // Of those rows, the ones that have been computed.
  void export_table(const std::vector<size_t>& rows);
  // See list_report().
  void export_report(const std::vector<size_t>& rows, std::optional<Measure> worst_by);

 private:
  bool wait_for(const QString& label, const ExportWork& work);
  void tell_written(const QString& path) const;
  FigureOptions look() const;
  void keep_marks(const Scene& scene, std::optional<size_t> row);
  Scene annotated_scene() const;
  std::vector<Scene> scenes_of(const std::vector<size_t>& rows);
  QString list_name() const;

  Session& session_;
  Run& run_;
  const ViewState& view_;
  EngineJobs& engines_;
  Notices& notices_;
  QWidget& window_;
};

// Such as "a-b" for a.png and b.jpg.
QString pair_name(const Scene& scene);

}  // namespace ads
