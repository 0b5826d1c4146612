#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include <QFile>

#include "core/base/file_lock.h"
#include "core/run/pair_result.h"

namespace ads {

// The rows [first, end) of a list.
struct RowRange {
  size_t first = 0;
  size_t end = 0;
};

// Block `index` of `count` nearly equal ones, counted from 1.
RowRange shard_of(size_t rows, int index, int count);

// The CSV of a batch run, which survives a kill at any point. Each row ends in a fingerprint of
// the settings and of its files' contents, and a later run keeps only the rows that still match.
class BatchFile {
 public:
  // `complete` says whether a row's other outputs exist. Throws if another run has the file.
  // The path "-" is standard output.
  BatchFile(const QString& path, const PairList& list, RowRange range, const EngineInfo& engine,
            Convention convention, const std::function<bool(size_t row)>& complete,
            const Method& method = {});

  // In list order. Rows that failed before, or are not complete, are done again, and stay in the
  // file meanwhile.
  const std::vector<size_t>& rows_to_do() const { return to_do_; }

  // Where the earlier file went if it held anything that could not be kept; else empty.
  const QString& backup() const { return backup_; }

  // True where the file system has no locks, so that a second run would not be refused.
  bool unguarded() const { return lock_ && lock_->state() == FileLock::State::unsupported; }

  // Take it before reading the row's files, so that a change in between is caught next time.
  QString fingerprint(size_t row) const;

  void append(size_t row, PairResult result, const QString& fingerprint);

  // Puts the rows in list order.
  void finish();

 private:
  struct Line {
    QByteArray text;
    bool ok = false;
  };

  QByteArray header() const;
  void keep_matching_rows(RowRange range);
  void rewrite();
  void write_through(const QByteArray& bytes);

  QString path_;
  QFile file_;
  std::optional<FileLock>
      lock_;  // None for a pipe or a terminal, which is written straight through.
  const PairList& list_;
  Convention convention_;
  QByteArray settings_;
  std::vector<size_t> to_do_;
  QString backup_;
  std::map<size_t, Line> lines_;
  bool in_order_ = true;
};

}  // namespace ads
