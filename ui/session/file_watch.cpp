#include "ui/session/file_watch.h"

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

FileWatch::Stamp FileWatch::stamp_of(const QString& path) {
  const QFileInfo info(path);
  return {info.metadataChangeTime(), info.size()};
}

void FileWatch::watch(const QStringList& paths) {
  const QStringList watched = watcher_.files() + watcher_.directories();
  if (!watched.isEmpty()) watcher_.removePaths(watched);
  stamps_.clear();
  for (const QString& path : paths) {
    stamps_[path] = stamp_of(path);
    // Its folder too, because the watch on a file ends when the file is replaced.
    watcher_.addPaths({path, QFileInfo(path).absolutePath()});
  }
}

void FileWatch::check() {
  const QStringList paths = stamps_.keys();
  const bool differs = std::ranges::any_of(paths, [this](const QString& path) {
    return QFileInfo::exists(path) && stamps_[path] != stamp_of(path);
  });
  if (!differs) return;
  watch(paths);
  emit changed();
}

}  // namespace ads
