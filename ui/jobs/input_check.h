#pragma once

#include <QTimer>

#include "core/base/stopwatch.h"
#include "core/run/row_files.h"
#include "ui/jobs/latest_job.h"

namespace ads {

// What a row's files are like.
struct RowInputs {
  QString checksum = {};  // See FileChecksums; empty if it has never been known.
  QString stamps = {};    // Under which that was found; empty while a file is missing.

  bool operator==(const RowInputs&) const = default;
};

// Reads the files only if their stamps differ from those `before`.
RowInputs look_at_inputs(const RowFiles& files, const RowInputs& before, FileChecksums& checksums);

// Goes round a list's rows again and again, off the window's thread, to see whether their files
// have changed. A list has too many to watch, and a network's disk tells nobody.
class InputCheck : public QObject {
  Q_OBJECT

 public:
  struct Row {
    size_t row;
    std::function<RowFiles()> files;  // Called on another thread.
    RowInputs before;
    RowInputs now = {};
  };
  // None for a row that needs no look.
  using Question = std::function<std::optional<Row>(size_t row)>;

  explicit InputCheck(Question question);

  // Begins a round at once.
  void start(size_t rows);

 signals:
  void looked(const std::vector<ads::InputCheck::Row>& rows);
  void round_ended();

 private:
  void go_on();

  Question question_;
  size_t rows_ = 0;
  size_t next_ = 0;
  Stopwatch round_;
  QTimer rest_;
  FileChecksums checksums_;  // The job's own.
  LatestJob job_;
};

}  // namespace ads
