#pragma once

#include <list>
#include <map>

#include <QDir>

#include "core/base/file_writer.h"

namespace ads {

// Beside a recorded set: the checksum of each file, as sha256sum writes them.
constexpr auto kFileSetRecord = ".ads-files.sha256";

// The files of one run in a folder. They appear together, and replace nothing but an earlier run's.
// Each call throws an Error that names the path and the cause.
class FileSet {
 public:
  // A recorded set also notices a file that has been edited within its format.
  enum class Record { no, yes };

  // `names` are all that a run may write. The last one marks a whole set, and so is added last.
  FileSet(const QString& folder, QStringList names, Record record = Record::no);

  // Refuses a name that someone else's file has. add() does so too, but may come after long work.
  void check(const QString& name) const;
  FileWriter& add(const QString& name);
  // Until then the earlier set is whole. Those of its files that were not added move to
  // kEarlierFolder, and this gives their names.
  QStringList commit();

 private:
  bool owns(const QString& name) const;
  void write_record();

  QDir folder_;
  QStringList names_;
  Record record_;
  std::map<QString, QString> checksums_;
  QStringList added_;
  std::list<FileWriter> files_;
};

}  // namespace ads
