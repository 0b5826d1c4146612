#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

namespace ads {

// Says when one of some files has been rewritten, replaced or made anew, once its writer pauses.
class FileWatch : public QObject {
  Q_OBJECT

 public:
  FileWatch();

  void watch(const QStringList& paths);

 signals:
  void changed();

 private:
  using Stamp = std::pair<QDateTime, qint64>;

  static Stamp stamp_of(const QString& path);
  void check();

  QMap<QString, Stamp> stamps_;
  QFileSystemWatcher watcher_;
  QTimer settle_;
};

}  // namespace ads
