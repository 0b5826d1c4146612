#pragma once

#include <QCache>
#include <QImage>
#include <QThreadPool>

#include <opencv2/core/types.hpp>

namespace ads {

// Small copies of images, read in the background as they come into view, within a memory limit.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  // The usual side is sharp in a table at scale factor 2.
  explicit Thumbnails(int longest_side = 88, int most_kept = 1000);

  // Null until it has been read, and for a file that cannot be. It is cropped to about `part`,
  // which is the same at each call for one path.
  QImage of(const QString& path, const cv::Rect2d& part = {});
  void forget(const QStringList& paths);
  void clear();

 signals:
  void arrived();

 private:
  void read_next();

  int longest_side_;
  QCache<QString, QImage> cache_;
  QList<std::pair<QString, cv::Rect2d>> wanted_;  // The last is the most wanted.
  QString reading_;
  QThreadPool pool_;
};

}  // namespace ads
