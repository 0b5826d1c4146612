#include "ui/window/inspection_mode.h"

#include <QFileInfo>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/figure/inspection_report.h"
#include "ui/inspect/start_page.h"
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
    one_folder&& inspection_.spec().good_folder.isEmpty() ? take_good(paths) : take_parts(paths);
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
    if (paths.size() != 1 || !QFileInfo(paths[0]).isDir())
      throw Error("Put the good parts’ images in one folder, and drop or choose that.");
    inspection_.set_good_folder(paths[0]);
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

void InspectionMode::choose_parts() {
  const QStringList paths = ask_for_files(&window_, "The parts to inspect", image_filter());
  if (!paths.isEmpty()) take_parts(paths);
}

void InspectionMode::choose_folder_of_parts() {
  const QString folder = ask_for_folder(&window_, "A folder of parts to inspect");
  if (!folder.isEmpty()) take_parts({folder});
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
    ProtectedFiles(parts + parts_at({inspection_.spec().good_folder}).paths).check(path);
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
      text += inspection_line(one, inspection_.spec().method, workspace_.view.options().convention);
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
