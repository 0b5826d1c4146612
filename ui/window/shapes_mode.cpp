#include "ui/window/shapes_mode.h"

#include <QDir>
#include <QGuiApplication>
#include <QMessageBox>

#include "core/formats/tps_file.h"
#include "ui/jobs/waiting.h"
#include "ui/plots/collection_export.h"
#include "ui/shapes/collection_report.h"
#include "ui/shapes/gallery.h"
#include "ui/shapes/shapes_page.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/settings.h"

namespace ads {

ShapesMode::ShapesMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window)
    : workspace_(workspace),
      study_(workspace.study),
      landmarks_(workspace.landmarks),
      opener_(opener),
      pages_(pages),
      window_(window),
      exports_(new QMenu("&Export", &window)) {
  opener.takes_dropped = [this, other = opener.takes_dropped](const QStringList& paths) {
    return takes(paths) || (other && other(paths));
  };
  connect(&opener, &Opener::specimens_wanted, this, &ShapesMode::open);
  connect(&study_, &ShapeStudy::changed, this, &ShapesMode::arrange);
  connect(&workspace.session, &Session::opened, this, &ShapesMode::arrange);
  connect(&workspace.view, &ViewState::options_changed, this, &ShapesMode::arrange);
  connect(&pages, &Pages::turned, this, &ShapesMode::arrange);
  const auto check = [this] {
    if (on_page()) study_.check();
  };
  connect(&pages, &Pages::turned, this, check);
  connect(&workspace.session, &Session::engine_changed, this, check, Qt::QueuedConnection);
  // Files are edited in other programs, so coming back is the time to look.
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, check);
}

bool ShapesMode::on_page() const {
  return page_ && pages_.shows(page_);
}

bool ShapesMode::active() const {
  const bool beside = pages_.comparing() && study_.owns_pair() && !workspace_.run.is_open();
  return study_.result() && (on_page() || beside);
}

void ShapesMode::arrange() {
  if (!gallery_) return;
  const bool wanted = active() && !(pages_.comparing() && workspace_.view.options().enlarged);
  // Left to Qt, its focus would pass to a picture, which keeps the arrow keys.
  if (!wanted && gallery_->isAncestorOf(window_.focusWidget())) pages_.setFocus();
  gallery_->set_comparing(pages_.comparing());
  const bool arrives = gallery_->isHidden() && on_page();
  gallery_->setVisible(wanted);
  const QWidget* focused = window_.focusWidget();
  if (wanted && (arrives || !focused || focused == &pages_ || !focused->isVisible()))
    gallery_->setFocus();
}

bool ShapesMode::takes(const QStringList& paths) {
  if (!on_page() || !landmarks_.editable() || paths.size() != 1 || !is_tps_file(paths[0]))
    return false;
  page_->turn_to(ShapesPage::Tab::landmarks);
  page_->landmarks().load_tps(paths[0]);
  return true;
}

void ShapesMode::choose_folder() {
  const QString folder = ask_for_folder(&window_, "A folder of specimens of one kind");
  if (!folder.isEmpty()) open(folder);
}

void ShapesMode::open(const QString& folder) {
  if (workspace_.run.is_open()) opener_.close_list();
  if (workspace_.run.is_open() || !may_close()) return;
  if (!page_) {
    page_ = new ShapesPage(study_, landmarks_, workspace_.notices, exports_);
    gallery_ = new Gallery(study_, landmarks_);
    gallery_->hide();
    pages_.add_side(gallery_);
    connect(page_, &ShapesPage::close_wanted, this, &ShapesMode::close);
    connect(gallery_, &Gallery::back_wanted, this, [this] { show_page(); });
  }
  emit workspace_.notices.done({});
  add_recent_entry({folder});
  study_.close();
  study_.open(folder);
  show_page().turn_to(ShapesPage::Tab::space);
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

void ShapesMode::close() {
  if (!may_close()) return;
  study_.close();
  pages_.leave_page();
}

void ShapesMode::export_figure() {
  const bool maps = page_->tab() == ShapesPage::Tab::variation;
  const QString path =
      ask_where_to_save(&window_, maps ? "Export the maps" : "Export the shape space",
                        study_.name() + (maps ? "-variation" : "-shape-space"), figure_filters());
  if (path.isEmpty() || !study_.result()) return;
  workspace_.notices.attempt([&] {
    specimen_files(study_.collection()).check(path);
    page_->write_figure(path);
    emit workspace_.notices.done(QString("Wrote “%1”.").arg(path));
  });
}

void ShapesMode::export_files() {
  const QString out = ask_for_folder(&window_, "The folder for the collection’s tables");
  if (out.isEmpty() || !study_.result()) return;
  Notices& notices = workspace_.notices;
  notices.attempt([&] {
    prepare_collection_export(out, landmarks_.carried().has_value());
    if (!may_replace_tables(out) || !study_.result()) return;
    const ShapeCollection& collection = study_.collection();
    const LandmarkSet& set = landmarks_.set();
    const QStringList warnings = scale_warnings(collection, set);
    const auto write =
        collection_export(out, collection, set, scales_of(collection, set), landmarks_.carried());
    if (!wait_for("Writing the tables…", write)) return;
    emit notices.done(QString("Wrote the collection’s files to “%1”.").arg(out));
    if (!warnings.isEmpty()) emit notices.problem({warnings.join(' ')});
  });
}

// A folder's dialog warns of nothing.
bool ShapesMode::may_replace_tables(const QString& out) {
  if (!QDir(out).exists("specimens.csv")) return true;
  QMessageBox box(QMessageBox::Question, "Export", "The folder has an earlier export. Replace it?",
                  QMessageBox::Yes | QMessageBox::Cancel, &window_);
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Yes;
}

bool ShapesMode::wait_for(const QString& label, const std::function<void(const Progress&)>& write) {
  const auto work = [write, held = study_.result()](const auto&, const Progress& progress) {
    write(progress);
  };
  return wait_for_export(window_, workspace_.engines, workspace_.notices, label, work);
}

void ShapesMode::export_report() {
  const QString path = ask_where_to_save(&window_, "Export report", study_.name() + "-report",
                                         {"PDF report (*.pdf)"});
  if (path.isEmpty() || !study_.result()) return;
  Notices& notices = workspace_.notices;
  notices.attempt([&] {
    const ShapeCollection& collection = study_.collection();
    const ViewOptions& view = workspace_.view.options();
    const auto write = collection_report(
        path, collection, scales_of(collection, landmarks_.set()), landmarks_.carried(),
        {.overlays = view.overlays, .convention = view.convention});
    if (wait_for("Writing the report…", write)) emit notices.done(QString("Wrote “%1”.").arg(path));
  });
}

}  // namespace ads
