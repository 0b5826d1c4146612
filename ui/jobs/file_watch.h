#pragma once

#include <optional>

#include <QTimer>

#include "core/base/stopwatch.h"
#include "ui/jobs/latest_job.h"

namespace ads {

// What some files are like.
struct FileState {
  QString checksum = {};  // See checksum_of_files(); empty if it has never been known.
  QString stamps = {};    // Under which that was found; empty while a file is missing.

  bool operator==(const FileState&) const = default;
};

// Reads the files only if their stamps differ from those `before`.
FileState state_of(const QStringList& files, const FileState& before);

// Goes round groups of files again and again, off the window's thread, to see whether they have
// changed. A list has too many for the system to watch, and a network's disk tells nobody.
class FileWatch : public QObject {
  Q_OBJECT

 public:
  struct Group {
    size_t index;
    std::function<QStringList()> files;  // Called on another thread.
    FileState before;
    FileState now = {};
  };
  // None for a group that needs no look.
  using Question = std::function<std::optional<Group>(size_t index)>;

  explicit FileWatch(Question question);

  // Begins a round at once. Without groups, it stops.
  void start(size_t groups);

 signals:
  void looked(const std::vector<ads::FileWatch::Group>& groups);
  void round_ended();

 private:
  void go_on();

  Question question_;
  size_t groups_ = 0;
  size_t next_ = 0;
  Stopwatch round_;
  QTimer rest_;
  LatestJob job_;
};

}  // namespace ads
