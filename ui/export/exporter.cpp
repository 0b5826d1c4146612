#include "ui/export/exporter.h"

#include <numeric>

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

Exporter::Exporter(Session& session, Run& run, const ViewState& view, EngineJobs& engines,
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

FigureOptions Exporter::look() const {
  FigureOptions options = load_export_choices(view_.options(), false).options;
  options.caption.clear();
  return options;
}

Scene Exporter::annotated_scene() const {
  Scene scene = session_.scene();
  scene.annotations = session_.request().annotations;
  scene.finding_edits = session_.request().finding_edits;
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
  subject = sha256(subject.toUtf8());
  ExportChoices choices = load_export_choices(view_.options(), several);
  std::vector<size_t> as_selected(scenes.size());
  std::iota(as_selected.begin(), as_selected.end(), 0);
  if (std::exchange(choices.subject, subject) != subject ||
      !std::ranges::is_permutation(choices.order, as_selected)) {
    choices.options.caption.clear();
    choices.order = as_selected;
  }
  std::vector<Scene> rows;
  rows.reserve(scenes.size());
  for (const size_t i : choices.order) rows.push_back(scenes[i]);

  ExportDialog dialog(&window_, rows, choices, several ? list_name() : pair_name(rows[0]));
  QObject::connect(&dialog, &ExportDialog::exported, &notices_, &Notices::done);
  dialog.exec();
  store_export_choices(choices, view_.options(), several);
  for (size_t i = 0; i < rows.size(); ++i)
    keep_marks(rows[i], several ? std::optional(selected_rows[choices.order[i]]) : std::nullopt);
}

void Exporter::keep_marks(const Scene& scene, std::optional<size_t> row) {
  if (row && row != session_.request().row) return run_.annotate(*row, scene);
  session_.set_annotations(scene.annotations);
  session_.edit_findings(scene.finding_edits, "Choose the figure’s findings");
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
  notices_.attempt([&] {
    QApplication::clipboard()->setImage(Figure({annotated_scene()}, look()).image());
    emit notices_.done("Copied the figure.");
  });
}

void Exporter::export_animation() {
  const Scene scene = session_.scene();
  const QString path =
      ask_where_to_save(&window_, "Export animation", pair_name(scene), {"GIF animation (*.gif)"});
  if (path.isEmpty()) return;
  const auto work = [path, scene, look = look()](const Runner& runner) {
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
