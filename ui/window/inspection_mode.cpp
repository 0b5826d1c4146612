#include "ui/window/inspection_mode.h"

#include <QFileInfo>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/figure/inspection_report.h"
#include "core/image/float_tiff.h"
#include "ui/inspect/regions_dialog.h"
#include "ui/inspect/start_page.h"
#include "ui/inspect/verdict_dialogs.h"
#include "ui/jobs/waiting.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {

InspectionMode::InspectionMode(Workspace& workspace, Opener& opener, Pages& pages, QWidget& window)
    : workspace_(workspace),
      inspection_(workspace.inspection),
      notices_(workspace.notices),
      pages_(pages),
      window_(window) {
  opener.takes_dropped = [this](const QStringList& paths) {
    const bool one_folder = paths.size() == 1 && QFileInfo(paths[0]).isDir();
    const bool other = paths.size() == 1 && (is_list_path(paths[0]) || is_document_path(paths[0]));
    if (!active() || (other && !one_folder)) return false;
    const bool is_good = (one_folder && inspection_.origin().isEmpty()) ||
                         (paths.size() == 1 && is_reference_path(paths[0]));
    is_good ? take_good(paths) : take_parts(paths);
    return true;
  };
  connect(&opener, &Opener::inspection_wanted, this, &InspectionMode::enter);
  // A worse part must not take away the one that the user has begun to look into.
  const ViewState& view = workspace.view;
  connect(&view, &ViewState::options_changed, &inspection_, &Inspection::stop_following);
  connect(&view, &ViewState::finding_changed, this, [this, &view] {
    if (view.finding()) inspection_.stop_following();
  });
  // Once a pair is on show, Esc has no start page to go back to.
  connect(&pages, &Pages::turned, this, [this] {
    if (pages_.comparing()) pages_.leave_page(start_);
  });
}

void InspectionMode::enter() {
  if (inspection_.is_open()) return;
  if (!workspace_.run.open({})) return;
  if (!start_) {
    start_ = make_inspection_start(inspection_,
                                   {std::bind_front(&InspectionMode::choose_good, this),
                                    std::bind_front(&InspectionMode::take_good, this)},
                                   {std::bind_front(&InspectionMode::choose_parts, this),
                                    std::bind_front(&InspectionMode::take_parts, this)},
                                   [this] { close(); });
  }
  pages_.show_page(start_);
  inspection_.open();
}

bool InspectionMode::leave_if_empty() {
  if (!active() || inspection_.is_open() || !inspection_.parts().isEmpty()) return false;
  close();
  return true;
}

void InspectionMode::close() {
  inspection_.close();
  pages_.leave_page(start_);
}

void InspectionMode::take_good(const QStringList& paths) {
  notices_.attempt([&] {
    const bool is_reference = paths.size() == 1 && is_reference_path(paths[0]);
    if (!is_reference && (paths.size() != 1 || !QFileInfo(paths[0]).isDir()))
      throw Error("Put the good parts’ images in one folder, and drop or choose that.");
    is_reference ? inspection_.open_reference(paths[0]) : inspection_.set_good_folder(paths[0]);
    emit notices_.done({});
  });
}

void InspectionMode::take_parts(const QStringList& paths) {
  notices_.attempt([&] {
    if (paths.isEmpty()) throw Error("A part must be a file on this computer. Save it first.");
    inspection_.add_parts(paths);
    emit notices_.done({});
  });
}

void InspectionMode::choose_good() {
  const QString folder = ask_for_folder(&window_, "The folder of good parts");
  if (!folder.isEmpty()) take_good({folder});
}

void InspectionMode::choose_reference() {
  const QString path =
      ask_for_file(&window_, "Open a reference", "Reference (*.ads-reference);;All files (*)");
  if (!path.isEmpty()) notices_.attempt([&] { inspection_.open_reference(path); });
}

void InspectionMode::choose_parts() {
  const QStringList paths = ask_for_files(&window_, "The parts to inspect", image_filter());
  if (!paths.isEmpty()) take_parts(paths);
}

void InspectionMode::choose_folder_of_parts() {
  const QString folder = ask_for_folder(&window_, "A folder of parts to inspect");
  if (!folder.isEmpty()) take_parts({folder});
}

void InspectionMode::draw_regions() {
  const auto inspector = inspection_.inspector();
  if (const auto regions = ask_for_regions(window_, inspector->reference()))
    inspection_.set_regions(*regions);
}

void InspectionMode::check_faulty() {
  const auto inspector = inspection_.inspector();
  const QString folder = ask_for_folder(&window_, "The folder of known faulty parts");
  if (folder.isEmpty()) return;
  notices_.attempt([&] {
    faulty_ = parts_at({folder}).paths;
    const auto judged = std::make_shared<std::vector<Judgement>>();
    const auto work = [inspector, judged, paths = faulty_](const Runner& runner) {
      runner.each(
          "Judging", paths.size(), [&](size_t i) { return inspector->judge(runner, paths.at(i)); },
          [&](size_t, const Judgement& one) { judged->push_back(one); });
    };
    if (wait_for_export(window_, workspace_.engines, notices_, "Judging the faulty parts…", work) &&
        inspection_.inspector() == inspector)
      choose_limit(*judged);
  });
}

void InspectionMode::choose_limit(const std::vector<Judgement>& faulty) {
  const auto inspector = inspection_.inspector();
  const auto save = [this](const QImage& plot) {
    save_as("Save the plot", {"PNG picture (*.png)"},
            [&](const QString& path) { write_png(path, plot); });
  };
  if (const auto limit = ask_for_limit(window_, *inspector, faulty, save))
    inspection_.set_limit({inspection_.limit().false_alarms, limit});
}

void InspectionMode::show_map() {
  const auto inspector = inspection_.inspector();
  const auto part = std::make_shared<Inspected>();
  const auto work =
      [inspector, part,
       path = inspection_.parts().at(workspace_.run.current().value())](const Runner& runner) {
        *part = inspector->inspect(runner, {path});
        if (part->pictures.map.empty()) throw Error(part->judgement.reason);
      };
  if (!wait_for_export(window_, workspace_.engines, notices_, "Drawing the map…", work)) return;
  const QImage figure = verdict_figure(*part, inspector->method().findings);
  const auto write = [&](const QString& path) {
    if (!path.endsWith(".tif", Qt::CaseInsensitive)) return write_png(path, figure);
    FileWriter file(path);
    write_float_tiff(file, part->pictures.map_at_part_size());
    file.commit();
  };
  show_verdict_figure(window_, figure, [&] {
    save_as("Save what was judged", {"PNG figure (*.png)", "The map as floats (*.tif)"}, write);
  });
}

void InspectionMode::save_reference() {
  const auto inspector = inspection_.inspector();
  save_as("Save the reference", {"Reference (*.ads-reference)"},
          [&](const QString& path) { write_file(path, inspector->file_bytes()); });
}

void InspectionMode::save_as(const QString& title, const QStringList& filters,
                             const std::function<void(const QString&)>& write) {
  const QString path = ask_where_to_save(&window_, title, "inspection", filters);
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    ProtectedFiles(inspection_.input_files() + faulty_).check(path);
    write(path);
    emit notices_.done("Wrote “" + path + "”.");
  });
}

void InspectionMode::export_as(
    const QString& title, const QString& filter,
    const std::function<bool(const QString&, const std::vector<Judgement>&)>& write) {
  const QString path = ask_where_to_save(&window_, title, "inspection", {filter});
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    inspection_.check_files();
    const std::vector<Judgement> judgements = inspection_.judgements();
    if (judgements.empty())
      throw Error(
          "Files have changed, so the parts are being judged again. Export them after that.");
    const QStringList& parts = inspection_.parts();
    ProtectedFiles(inspection_.input_files() + faulty_ << inspection_.origin()).check(path);
    if (!write(path, judgements)) return;
    if (std::ssize(judgements) == parts.size()) return emit notices_.done("Wrote “" + path + "”.");
    emit notices_.problem(
        {QString("“%1” has only the %2 of %3 parts that had been judged.")
             .arg(path, QString::number(judgements.size()), QString::number(parts.size()))});
  });
}

void InspectionMode::export_table() {
  export_as("Export verdicts", "CSV table (*.csv)", [this](const QString& path, const auto& all) {
    QByteArray text = inspection_header();
    for (const Judgement& one : all)
      text += inspection_line(one, inspection_.inspector()->method(),
                              workspace_.view.options().convention);
    write_file(path, text);
    return true;
  });
}

void InspectionMode::export_report() {
  export_as("Export report", "PDF document (*.pdf)", [this](const QString& path, const auto& all) {
    const auto work = [path, all, inspector = inspection_.inspector()](const Runner& runner) {
      write_inspection_report(path, runner, *inspector, all);
    };
    return wait_for_export(window_, workspace_.engines, notices_, "Drawing the worst parts…", work);
  });
}

}  // namespace ads
