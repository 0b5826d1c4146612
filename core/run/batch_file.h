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
  // Throws if another run has the file. The path "-" is standard output.
  BatchFile(const QString& path, const PairList& list, RowRange range, const EngineInfo& engine,
            Convention convention, const Method& method = {});

  // Whether the file holds the row's numbers, as they would be now.
  bool has(size_t row) const { return lines_.contains(row) && lines_.at(row).ok; }

  // Where the earlier file went if it held anything that could not be kept; else empty.
  const QString& backup() const { return backup_; }

  // True where the file system has no locks, so that a second run would not be refused.
  bool unguarded() const { return lock_ && lock_->state() == FileLock::State::unsupported; }

  // Of all that decides a row, with its files as they are now or as `inputs` has them.
  QString fingerprint(size_t row, std::optional<QString> inputs = {}) const;
  // A row that is done again, for its other outputs, stays in the file meanwhile.
  void append(size_t row, const PairResult& result);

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

  QString path_;
  QFile file_;
  std::optional<FileLock>
      lock_;  // None for a pipe or a terminal, which is written straight through.
  const PairList& list_;
  Convention convention_;
  Method method_;
  QString made_by_;
  QString backup_;
  std::map<size_t, Line> lines_;
  bool in_order_ = true;
};

}  // namespace ads
