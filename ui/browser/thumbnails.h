#pragma once

#include <QCache>
#include <QImage>
#include <QThreadPool>

namespace ads {

// Small copies of images, read in the background as they come into view, within a memory limit.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  Thumbnails();

  // Null until it has been read, and for a file that cannot be.
  QImage of(const QString& path);
  void forget(const QStringList& paths);
  void clear();

 signals:
  void arrived();

 private:
  void read_next();

  QCache<QString, QImage> cache_;
  QStringList wanted_;  // The last is the most wanted.
  QString reading_;
  QThreadPool pool_;
};

}  // namespace ads
