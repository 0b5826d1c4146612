#pragma once

#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

#include "core/pipeline/loading.h"

namespace ads {

using FileStamps = QMap<QString, FileStamp>;

// Says when one of some files has been rewritten, replaced or made anew, once its writer pauses.
class FileWatch : public QObject {
  Q_OBJECT

 public:
  FileWatch();

  // A file that no longer has its stamp counts as changed, however long ago that was.
  void watch(const FileStamps& stamps);

 signals:
  void changed();

 private:
  void check();

  FileStamps stamps_;
  QFileSystemWatcher watcher_;
  QTimer settle_;
};

}  // namespace ads
