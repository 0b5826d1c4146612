#pragma once

#include "app/console_run.h"
#include "core/analysis/inspection/inspector.h"
#include "core/base/protected_files.h"

namespace ads {

// What `ads inspect` writes for each part under --figures and --maps. The files are numbered as the
// rows are, since parts in two folders may share a name.
class PartFiles {
 public:
  // Makes the folders. Throws an Error if a file would replace an input or a foreign file.
  PartFiles(const CommandLine& line, const QStringList& parts, const ProtectedFiles& inputs);

  // Before any is written, so that wherever a run ends, its files lie beside no others.
  void put_away_stale(const ConsoleRun& run, const Inspector& inspector) const;
  // Judges the part, and writes its files unless they are current.
  Judgement judge(const ConsoleRun& run, const Inspector& inspector, size_t row) const;

 private:
  QString path(const QString& folder, size_t row, const QString& ending) const;
  QStringList files_of(size_t row) const;
  QString key_of(const Inspector& inspector, size_t row) const;

  QString figures_;
  QString maps_;
  int width_;
  Convention convention_;
  const QStringList& parts_;
  const ProtectedFiles& inputs_;
};

}  // namespace ads
