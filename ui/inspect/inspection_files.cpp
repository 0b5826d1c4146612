#include "ui/inspect/inspection_files.h"

#include <QFileInfo>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/base/protected_files.h"
#include "core/figure/inspection_report.h"
#include "ui/jobs/waiting.h"
#include "ui/widgets/file_dialogs.h"

namespace ads {

void InspectionFiles::take_good(const QStringList& paths) {
  notices_.attempt([&] {
    if (paths.size() != 1 || !QFileInfo(paths[0]).isDir())
      throw Error("Put the good parts’ images in one folder, and drop or choose that.");
    inspection_.set_good_folder(paths[0]);
    emit notices_.done({});
  });
}

void InspectionFiles::take_parts(const QStringList& paths) {
  notices_.attempt([&] {
    if (paths.isEmpty()) throw Error("A part must be a file on this computer. Save it first.");
    inspection_.add_parts(paths);
    emit notices_.done({});
  });
}

void InspectionFiles::take(const QStringList& paths) {
  const bool good =
      inspection_.spec().good_folder.isEmpty() && paths.size() == 1 && QFileInfo(paths[0]).isDir();
  good ? take_good(paths) : take_parts(paths);
}

void InspectionFiles::choose_good() {
  const QString folder = ask_for_folder(&window_, "The folder of good parts");
  if (!folder.isEmpty()) take_good({folder});
}

void InspectionFiles::choose_parts() {
  const QStringList paths = ask_for_files(&window_, "The parts to inspect", image_filter());
  if (!paths.isEmpty()) take_parts(paths);
}

void InspectionFiles::choose_folder_of_parts() {
  const QString folder = ask_for_folder(&window_, "A folder of parts to inspect");
  if (!folder.isEmpty()) take_parts({folder});
}

QString InspectionFiles::ask_where(const QString& title, const QString& filter) const {
  return ask_where_to_save(&window_, title, "inspection", {filter});
}

std::vector<Judgement> InspectionFiles::judgements_for(const QString& path) {
  inspection_.check_files();
  if (!can_export())
    throw Error("Files have changed, so the parts are being judged again. Export them after that.");
  ProtectedFiles inputs(inspection_.waiting() + parts_at({inspection_.spec().good_folder}).paths);
  std::vector<Judgement> judgements;
  for (const Part& part : inspection_.parts()) {
    inputs.add(part.judgement.image);
    judgements.push_back(part.judgement);
  }
  inputs.check(path);
  return judgements;
}

void InspectionFiles::tell_written(const QString& path, size_t parts) const {
  const size_t all = inspection_.parts().size() + inspection_.waiting().size();
  if (parts >= all) return emit notices_.done(QString("Wrote “%1”.").arg(path));
  emit notices_.problem({QString("“%1” has only the %2 of %3 parts that had been judged.")
                             .arg(path, QString::number(parts), QString::number(all))});
}

void InspectionFiles::export_table() {
  const QString path = ask_where("Export verdicts", "CSV table (*.csv)");
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    const std::vector<Judgement> judgements = judgements_for(path);
    write_file(path,
               inspection_csv(judgements, inspection_.spec().method, view_.options().convention));
    tell_written(path, judgements.size());
  });
}

void InspectionFiles::export_report() {
  const QString path = ask_where("Export report", "PDF document (*.pdf)");
  if (path.isEmpty()) return;
  notices_.attempt([&] {
    const std::vector<Judgement> judgements = judgements_for(path);
    const auto work = [path, judgements, inspector = inspection_.inspector(),
                       spec = inspection_.spec(), convention = view_.options().convention](
                          const EngineThread::Context&, const Progress& progress) {
      write_inspection_report(path, *inspector, spec, judgements, convention, progress);
    };
    if (wait_for_export(window_, engines_, notices_, "Drawing the worst parts…", work))
      tell_written(path, judgements.size());
  });
}

}  // namespace ads
