#include "ui/jobs/file_watch.h"

#include <QFileInfo>

namespace ads {

FileWatch::FileWatch() {
  constexpr int kSettleMilliseconds = 150;
  settle_.setSingleShot(true);
  settle_.setInterval(kSettleMilliseconds);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
  // A busy folder must not put the check off for ever.
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    if (!settle_.isActive()) settle_.start();
  });
  connect(&settle_, &QTimer::timeout, this, &FileWatch::check);
}

void FileWatch::watch(const FileStamps& stamps) {
  const QStringList watched = watcher_.files() + watcher_.directories();
  if (!watched.isEmpty()) watcher_.removePaths(watched);
  stamps_ = stamps;
  for (const QString& path : stamps.keys()) {
    // Its folder too, because the watch on a file ends when the file is replaced.
    watcher_.addPaths({path, QFileInfo(path).absolutePath()});
  }
  settle_.start();
}

void FileWatch::check() {
  FileStamps now = stamps_;
  for (const QString& path : stamps_.keys()) {
    if (QFileInfo::exists(path)) now[path] = stamp_of(path);
  }
  if (now == stamps_) return;
  watch(now);
  emit changed();
}

}  // namespace ads
