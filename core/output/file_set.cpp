#include "core/output/file_set.h"

#include "core/base/files.h"
#include "core/output/own_files.h"

namespace ads {

FileSet::FileSet(const QString& folder, QStringList names, Record record)
    : folder_(folder), names_(std::move(names)), record_(record) {
  if (record == Record::no || !folder_.exists(kFileSetRecord)) return;
  const QString text = QString::fromUtf8(read_file(folder_.filePath(kFileSetRecord)));
  for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
    checksums_[line.section("  ", 1)] = line.section("  ", 0, 0);
  }
}

bool FileSet::owns(const QString& name) const {
  const QString path = folder_.filePath(name);
  const auto recorded = checksums_.find(name);
  if (recorded == checksums_.end()) return is_own_file(path);
  return QFileInfo(path).isFile() && sha256_of_file(path) == recorded->second;
}

void FileSet::check(const QString& name) const {
  const QString path = folder_.filePath(name);
  if (owns(name)) return;
  check_replaceable(path);
  if (QFileInfo(path).size() > 0) throw would_replace(path);
}

FileWriter& FileSet::add(const QString& name) {
  check(name);
  if (added_.isEmpty()) make_folder(folder_.path());
  added_ << name;
  return files_.emplace_back(folder_.filePath(name));
}

QStringList FileSet::commit() {
  for (FileWriter& file : files_) file.sync();
  QStringList leftovers = names_;
  leftovers.removeIf([&](const QString& name) { return added_.contains(name) || !owns(name); });
  // The record goes too, or after a kill it would disown the files that had been replaced.
  QStringList outgoing{names_.back()};
  if (record_ == Record::yes) outgoing << kFileSetRecord;
  if (!leftovers.isEmpty()) make_folder(folder_.filePath(kEarlierFolder));
  for (const QString& name : outgoing) {
    QFile file(folder_.filePath(name));
    if (file.exists() && !file.remove()) throw cannot_write(file.fileName(), file.errorString());
  }
  for (const QString& name : leftovers) move_to_earlier(folder_.path(), name);
  for (FileWriter& file : files_) file.commit();
  if (record_ == Record::yes) write_record();
  return leftovers;
}

void FileSet::write_record() {
  for (const QString& name : added_) checksums_[name] = sha256_of_file(folder_.filePath(name));
  QString text;
  for (const auto& [name, checksum] : checksums_) {
    if (folder_.exists(name)) text += checksum + "  " + name + '\n';
  }
  write_file(folder_.filePath(kFileSetRecord), text.toUtf8());
}

}  // namespace ads
