#include "ui/export/exporter.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

#include "core/base/files.h"
#include "core/figure/animation.h"
#include "ui/export/export_dialog.h"
#include "ui/plots/chart.h"
#include "ui/run/list_report.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {
namespace {

// Each pair's images stay in memory until the figure is written.
constexpr size_t kMostPairsInFigure = 60;

}  // namespace

QString pair_name(const Scene& scene) {
  return QFileInfo(scene.source_name).completeBaseName() + '-' +
         QFileInfo(scene.target_name).completeBaseName();
}

Exporter::Exporter(Session& session, Run& run, const ViewState& view, EngineThread& engines,
                   Notices& notices, QWidget& window)
    : session_(session),
      run_(run),
      view_(view),
      engines_(engines),
      notices_(notices),
      window_(window) {}

QString Exporter::list_name() const {
  return QFileInfo(run_.list().origin).completeBaseName();
}

void Exporter::follow_view() {
  const ViewOptions& view = view_.options();
  options_.overlays = view.overlays;
  options_.convention = view.convention;
  options_.whole = view.whole;
  std::vector<Panel>& panels = options_.panels;
  if (view.before && std::ranges::count(panels, Panel::before) == 0) {
    panels.insert(std::ranges::lower_bound(panels, Panel::before), Panel::before);
  } else if (!view.before && panels.size() > 1) {
    std::erase(panels, Panel::before);
  }
}

Scene Exporter::annotated_scene() const {
  Scene scene = session_.scene();
  scene.annotations = session_.request().annotations;
  return scene;
}

void Exporter::export_figure(const std::vector<size_t>& selected_rows) {
  const bool several = selected_rows.size() > 1;
  if (!several && !session_.has_result()) return;
  std::vector<Scene> scenes = several ? scenes_of(selected_rows) : std::vector{annotated_scene()};
  if (scenes.empty()) return;

  QString subject;
  for (const Scene& scene : scenes) {
    subject += scene.comparison->inputs.source.name + scene.comparison->inputs.target.name;
  }
  if (std::exchange(subject_, subject) != subject) {
    options_.caption.clear();
    options_.sentence = !several;  // In rows, sentences would crowd out the pictures.
  }
  follow_view();
  ExportDialog dialog(&window_, scenes, options_, several ? list_name() : pair_name(scenes[0]));
  QObject::connect(&dialog, &ExportDialog::exported, &notices_, &Notices::done);
  dialog.exec();
  if (!several) return session_.set_annotations(scenes[0].annotations);
  for (size_t i = 0; i < scenes.size(); ++i) run_.annotate(selected_rows[i], scenes[i].annotations);
}

std::vector<Scene> Exporter::scenes_of(const std::vector<size_t>& rows) {
  if (rows.size() > kMostPairsInFigure) {
    emit notices_.problem(
        {QString("A figure holds %1 pairs at most. Select fewer, or run “ads batch --figures”.")
             .arg(kMostPairsInFigure)});
    return {};
  }
  std::vector<std::function<Scene(const Runner&)>> makers;
  makers.reserve(rows.size());
  for (const size_t row : rows) makers.push_back(run_.scene_maker(row));
  const auto scenes = std::make_shared<std::vector<Scene>>();
  const auto work = [makers, scenes](const Runner& runner) {
    while (scenes->size() < makers.size()) {
      runner.progress.at({}, scenes->size(), makers.size());
      scenes->push_back(makers[scenes->size()](runner));
    }
  };
  return wait_for("Comparing the selected pairs…", work) ? *scenes : std::vector<Scene>();
}

bool Exporter::wait_for(const QString& label, const ExportWork& work) {
  return wait_for_export(window_, engines_, notices_, label, work);
}

void Exporter::tell_written(const QString& path) const {
  emit notices_.done(QString("Wrote “%1”.").arg(path));
}

void Exporter::copy_figure() {
  if (!session_.has_result()) return;
  follow_view();
  FigureOptions options = options_;
  options.caption.clear();
  notices_.attempt([&] {
    QApplication::clipboard()->setImage(Figure({annotated_scene()}, options).image());
    emit notices_.done("Copied the figure.");
  });
}

void Exporter::export_animation() {
  const Scene scene = session_.scene();
  const QString path =
      ask_where_to_save(&window_, "Export animation", pair_name(scene), {"GIF animation (*.gif)"});
  if (path.isEmpty()) return;
  follow_view();
  const auto work = [path, scene, look = options_](const Runner& runner) {
    check_spares_inputs(path, {scene});
    write_animation(path, scene, look, runner.progress);
  };
  if (wait_for("Drawing the animation…", work)) tell_written(path);
}

void Exporter::export_report(const std::vector<size_t>& rows, std::optional<Measure> worst_by) {
  const QString path = ask_where_to_save(&window_, "Export report", list_name() + "-report",
                                         {"PDF document (*.pdf)"});
  if (path.isEmpty()) return;
  run_.check_inputs();
  const ViewOptions& view = view_.options();
  const FigureOptions look{
      .overlays = view.overlays, .convention = view.convention, .whole = view.whole};
  notices_.attempt([&] {
    if (wait_for("Drawing the worst pairs…", list_report(path, run_, rows, worst_by, look)))
      tell_written(path);
  });
}

void Exporter::export_plot(const Plot& plot) {
  const QString path = ask_where_to_save(&window_, "Export plot", "plot", figure_filters());
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    write_charts(path, {plot});
    tell_written(path);
  });
}

void Exporter::export_table(const std::vector<size_t>& rows) {
  const QString path =
      ask_where_to_save(&window_, "Export table", list_name() + "-results", {"CSV table (*.csv)"});
  if (path.isEmpty()) return;
  run_.check_inputs();
  notices_.attempt([&] {
    run_.list().files().check(path);
    size_t written = 0;
    write_file(path, run_.rows().csv(rows, written));
    emit notices_.done(QString("Wrote the %1 computed or reviewed of the table’s %2 rows to “%3”.")
                           .arg(written)
                           .arg(rows.size())
                           .arg(path));
  });
}

}  // namespace ads
