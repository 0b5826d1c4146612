#pragma once

#include <QCache>
#include <QWidget>

#include "ui/run/run.h"

namespace ads {

// Small copies of a run's images, read in the background as they come into view, within a memory
// limit.
class Thumbnails : public QObject {
 public:
  // `view` is painted again as they arrive.
  Thumbnails(const Run& run, QWidget* view, int longest_side, int most_kept);

  // A row's source or target in the middle of `cell`, once that has been read.
  void paint(QPainter& painter, const QRect& cell, size_t row, Side side);

 private:
  using Wanted = std::pair<QString, cv::Rect2d>;  // A file, and about which part of it.

  void read_next();

  const Run& run_;
  QWidget* view_;
  int longest_side_;
  QCache<QString, std::pair<cv::Rect2d, QImage>> cache_;
  QList<Wanted> wanted_;  // The last is the most wanted.
  LatestJob reader_;
};

}  // namespace ads
