#include "app/part_files.h"

#include <QDir>
#include <QJsonDocument>

#include "app/outputs.h"
#include "core/figure/inspection_figure.h"
#include "core/image/float_tiff.h"

namespace ads {

PartFiles::PartFiles(const CommandLine& line, const QStringList& parts,
                     const ProtectedFiles& inputs)
    : figures_(line.text("figures")),
      maps_(line.text("maps")),
      width_(line.figure_width({"figures", "plots"})),
      convention_(line.convention()),
      parts_(parts),
      inputs_(inputs) {
  for (qsizetype row = 0; row < parts.size(); ++row) {
    for (const QString& file : files_of(row)) check_chosen_output(file, inputs);
  }
  for (const QString& folder : {figures_, maps_}) {
    if (!folder.isEmpty()) make_folder(folder);
  }
}

QString PartFiles::path(const QString& folder, size_t row, const QString& ending) const {
  return QString("%1/%2-%3%4")
      .arg(QDir(folder).absolutePath(), QString::number(row + 1),
           QFileInfo(parts_.at(row)).completeBaseName(), ending);
}

QStringList PartFiles::files_of(size_t row) const {
  QStringList files;
  if (!figures_.isEmpty()) files << path(figures_, row, ".png");
  for (const char* ending : {".json", "-map.tif", "-mask.png"}) {
    if (!maps_.isEmpty()) files << path(maps_, row, ending);
  }
  return files;
}

QString PartFiles::key_of(const Inspector& inspector, size_t row) const {
  return inspector.key() + checksum_of_files({parts_.at(row)}) + parts_.at(row) +
         QString(" %1 %2 ").arg(width_).arg(inspector.method().findings) +
         convention_name(convention_);
}

void PartFiles::put_away_stale(const ConsoleRun& run, const Inspector& inspector) const {
  for (const QString& folder : {figures_, maps_}) {
    if (folder.isEmpty()) continue;
    const auto stays = [&](const QString& name, size_t row) {
      return std::cmp_less(row, parts_.size()) &&
             files_of(row).contains(QDir(folder).absolutePath() + '/' + name) &&
             run.are_current(files_of(row), key_of(inspector, row));
    };
    put_away(folder, numbered_leftovers(folder, R"(-.*\.(png|tif|json))", stays), inputs_);
  }
}

Judgement PartFiles::judge(const ConsoleRun& run, const Inspector& inspector, size_t row) const {
  const QStringList files = files_of(row);
  if (files.isEmpty()) return inspector.judge(run.runner(), parts_.at(row));
  const QString key = key_of(inspector, row);
  if (run.are_current(files, key)) return inspector.judge(run.runner(), parts_.at(row));

  const Inspected part = inspector.inspect(run.runner(), {parts_.at(row)});
  if (!maps_.isEmpty()) {
    write_file(path(maps_, row, ".json"),
               QJsonDocument(to_json(part.judgement, convention_)).toJson());
  }
  if (part.pictures.map.empty()) return part.judgement;
  if (!maps_.isEmpty()) {
    const cv::Mat1f map = part.pictures.map_at_part_size();
    FileWriter file(path(maps_, row, "-map.tif"));
    write_float_tiff(file, map);
    file.commit();
    write_png(path(maps_, row, "-mask.png"), to_qimage(map > 1));
  }
  if (!figures_.isEmpty()) {
    write_png(path(figures_, row, ".png"),
              verdict_figure(part, inspector.method().findings, width_));
  }
  run.note_written(files, key);
  return part.judgement;
}

}  // namespace ads
