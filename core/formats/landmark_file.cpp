#include "core/formats/landmark_file.h"

#include <QDir>

#include "core/base/files.h"
#include "core/formats/landmark_table.h"
#include "core/formats/stereomorph_file.h"

namespace ads {

std::vector<TpsRecord> read_landmark_file(const QString& path) {
  QStringList files{path};
  if (QFileInfo(path).isDir()) {
    files = QDir(path).entryList({"*.txt", "*.csv", "*.tsv"}, QDir::Files, QDir::Name);
    if (files.isEmpty()) throw cannot_read(path, "it holds no .txt, .csv or .tsv file");
    for (QString& file : files) file = QDir(path).filePath(file);
  } else if (is_tps_file(path)) {
    return read_tps_file(path);
  }
  std::vector<NamedPoints> specimens;
  for (const QString& file : files) {
    std::ranges::move(is_stereomorph_file(file) ? std::vector{read_stereomorph_file(file)}
                                                : read_landmark_table(file),
                      std::back_inserter(specimens));
  }
  return matched_by_name(specimens);
}

}  // namespace ads
