#include "ui/window/shapes_mode.h"

#include <QDir>
#include <QMessageBox>

#include "core/analysis/atlas/template_file.h"
#include "core/formats/stereomorph_file.h"
#include "ui/shapes/collection_export.h"
#include "ui/shapes/collection_report.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/settings.h"

namespace ads {

ShapesMode::ShapesMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window)
    : workspace_(workspace),
      collection_(workspace.collection),
      landmarks_(workspace.landmarks),
      notices_(workspace.notices),
      pages_(pages),
      window_(window),
      exports_(new QMenu("&Export", &window)) {
  opener.takes_dropped = [this, other = opener.takes_dropped](const QStringList& paths) {
    return takes(paths) || (other && other(paths));
  };
  connect(&opener, &Opener::specimens_wanted, this, &ShapesMode::open);
  connect(&collection_, &Collection::changed, this, &ShapesMode::follow_collection);
  connect(&landmarks_, &LandmarkWork::changed, this, [this] {
    if (collection_.result()) workspace_.run.refresh();
  });
  connect(&pages, &Pages::turned, this, [this] {
    workspace_.undo.setActiveStack(on_page() ? &landmarks_.history()
                                             : &workspace_.session.history());
    workspace_.run.set_browsing(on_page());
    if (on_page() && collection_.result()) collection_.select(collection_.current());
  });
  workspace.run.guard(*this, [this] { return may_close(); });
}

void ShapesMode::follow_collection() {
  if (!collection_.is_open()) return pages_.leave_page(page_);
  show_page();
  if (collection_.result()) collection_.select(collection_.current());
}

bool ShapesMode::takes(const QStringList& paths) {
  if (!on_page() || !landmarks_.editable() || paths.size() != 1 ||
      (!is_tps_file(paths[0]) && !is_stereomorph_file(paths[0])))
    return false;
  page_->turn_to(ShapesPage::Tab::landmarks);
  page_->landmarks().load_file(paths[0]);
  return true;
}

void ShapesMode::open(const QString& folder) {
  if (!page_) page_ = new ShapesPage(collection_, landmarks_, notices_, exports_);
  // Even the same folder is begun anew, without its unsaved landmarks.
  if (!workspace_.run.open({}) || !collection_.open(folder)) return;
  emit notices_.done({});
  add_recent_entry({folder});
  page_->turn_to(ShapesPage::Tab::space);
}

void ShapesMode::choose_template() {
  const QString path = ask_for_file(&window_, "An earlier run’s template",
                                    "Templates (*.ads-template);;All files (*)");
  if (!path.isEmpty())
    notices_.attempt([&] { collection_.open(collection_.folder(), read_template(path)); });
}

ShapesPage& ShapesMode::show_page() {
  pages_.show_page(page_);
  return *page_;
}

bool ShapesMode::may_close() {
  if (page_ && !page_->landmarks().may_drop_draft()) return false;
  const QString cause = landmarks_.why_unsaved();
  if (cause.isEmpty()) return true;
  QMessageBox box(QMessageBox::Question, "Unsaved work",
                  "The collection’s landmarks have not been saved. " + cause +
                      "\nTo keep them, cancel, and export the collection’s files.",
                  QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Discard;
}

void ShapesMode::export_to(const QString& path, const std::function<void()>& write) {
  if (path.isEmpty() || !collection_.result()) return;
  collection_.check_files();
  if (!collection_.outdated()) notices_.attempt(write);
}

bool ShapesMode::wait_for(const QString& label, const ExportWork& write) {
  const auto work = [write, held = collection_.result()](const Runner& runner) { write(runner); };
  return wait_for_export(window_, workspace_.engines, notices_, label, work);
}

void ShapesMode::export_figure() {
  const bool maps = page_->tab() == ShapesPage::Tab::variation;
  const QString path = ask_where_to_save(
      &window_, maps ? "Export the maps" : "Export the shape space",
      collection_.name() + (maps ? "-variation" : "-shape-space"), figure_filters());
  export_to(path, [&] {
    specimen_files(collection_.shapes()).check(path);
    page_->write_figure(path);
    emit notices_.done(QString("Wrote “%1”.").arg(path));
  });
}

void ShapesMode::export_files(bool aligned) {
  const QString out = ask_for_folder(&window_, "The folder for the collection’s tables");
  export_to(out, [&] {
    prepare_collection_export(out, landmarks_.propagated().has_value());
    // A folder's dialog warns of nothing.
    QMessageBox box(QMessageBox::Question, "Export",
                    "The folder has an earlier export. Replace it?",
                    QMessageBox::Yes | QMessageBox::Cancel, &window_);
    box.setDefaultButton(QMessageBox::Cancel);
    if ((QDir(out).exists("specimens.csv") && box.exec() != QMessageBox::Yes) ||
        !collection_.result())
      return;
    const ShapeCollection& shapes = collection_.shapes();
    const LandmarkSet& set = landmarks_.set();
    const QStringList warnings = scale_warnings(shapes, set);
    const auto write = collection_export(out, shapes, set, scales_of(shapes, set),
                                         landmarks_.propagated(), aligned);
    if (!wait_for("Writing the tables…", write)) return;
    emit notices_.done(QString("Wrote the collection’s files to “%1”.").arg(out));
    if (!warnings.isEmpty()) emit notices_.problem({warnings.join(' ')});
  });
}

void ShapesMode::export_report() {
  const QString path = ask_where_to_save(&window_, "Export report", collection_.name() + "-report",
                                         {"PDF report (*.pdf)"});
  export_to(path, [&] {
    const ShapeCollection& shapes = collection_.shapes();
    const ViewOptions& view = workspace_.view.options();
    const auto write = collection_report(
        path, shapes, scales_of(shapes, landmarks_.set()), landmarks_.propagated(),
        {.overlays = view.overlays, .convention = view.convention});
    if (wait_for("Writing the report…", write))
      emit notices_.done(QString("Wrote “%1”.").arg(path));
  });
}

}  // namespace ads
