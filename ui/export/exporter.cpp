#include "ui/export/exporter.h"

#include <future>

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QProgressDialog>
#include <QScopeGuard>

#include "core/base/files.h"
#include "core/figure/animation.h"
#include "ui/export/export_dialog.h"
#include "ui/plots/chart.h"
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

Exporter::Exporter(Session& session, const Collection& collection, const ViewState& view,
                   EngineThread& engines, Notices& notices, QWidget& window)
    : session_(session),
      collection_(collection),
      view_(view),
      engines_(engines),
      notices_(notices),
      window_(window) {}

QString Exporter::list_name() const {
  return QFileInfo(collection_.list().origin).completeBaseName();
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
  if (!several) session_.set_annotations(scenes[0].annotations);
}

std::vector<Scene> Exporter::scenes_of(const std::vector<size_t>& rows) {
  if (rows.size() > kMostPairsInFigure) {
    emit notices_.problem(
        {QString("A figure holds %1 pairs at most. Select fewer, or run “ads batch --figures”.")
             .arg(kMostPairsInFigure)});
    return {};
  }
  QProgressDialog progress("Comparing the selected pairs…", "Cancel", 0,
                           static_cast<int>(rows.size()), &window_);
  progress.setAutoReset(false);
  std::vector<Scene> scenes;
  std::function<void()> fetch_next = [&] {
    if (scenes.size() == rows.size()) return progress.accept();
    const auto make = collection_.scene_maker(rows[scenes.size()]);
    const auto work = [&, make](const EngineThread::Context& context) -> Reply {
      return [&, scene = make(context)] {
        scenes.push_back(scene);
        fetch_next();
      };
    };
    const auto failed = [&](const Failure& failure) {
      emit notices_.problem({failure.message});
      progress.reject();
    };
    engines_.submit(EngineThread::Lane::exported, {{}, work, failed});
    progress.setValue(static_cast<int>(scenes.size()));
  };
  fetch_next();
  const bool complete = progress.exec() == QDialog::Accepted;
  engines_.drop(EngineThread::Lane::exported);
  return complete ? scenes : std::vector<Scene>();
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
  // The window goes on painting, and waits for the file.
  QProgressDialog progress("Drawing the animation…", {}, 0, 0, &window_);
  auto written = std::async(std::launch::async, [&] {
    const QScopeGuard end(
        [&] { QMetaObject::invokeMethod(&progress, &QDialog::accept, Qt::QueuedConnection); });
    check_spares_inputs(path, {scene});
    write_animation(path, scene, options_);
  });
  progress.exec();
  notices_.attempt([&] {
    written.get();
    emit notices_.done(QString("Wrote “%1”.").arg(path));
  });
}

void Exporter::export_plot(const Plot& plot) {
  const QString path = ask_where_to_save(&window_, "Export plot", "plot", figure_filters());
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    write_charts(path, {plot});
    emit notices_.done(QString("Wrote “%1”.").arg(path));
  });
}

void Exporter::export_table(const std::vector<size_t>& rows) {
  const QString path =
      ask_where_to_save(&window_, "Export table", list_name() + "-results", {"CSV table (*.csv)"});
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    collection_.list().files().check(path);
    size_t written = 0;
    write_file(path, collection_.rows().csv(rows, written));
    emit notices_.done(QString("Wrote the %1 computed or reviewed of the table’s %2 rows to “%3”.")
                           .arg(written)
                           .arg(rows.size())
                           .arg(path));
  });
}

}  // namespace ads
