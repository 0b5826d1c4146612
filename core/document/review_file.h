#pragma once

#include <QDir>
#include <QFile>
#include <QJsonObject>

#include "core/base/file_lock.h"
#include "core/document/review.h"

namespace ads {

constexpr int kReviewVersion = 1;

// Where a list's review belongs: beside the list, so that the two move together.
QString review_beside(const PairList& list);
// That, or a file in the user's data folder: the one that is in use, or would be. It need not
// exist.
QString review_path(const PairList& list);

// open_pair_list(), which without a `root` also tries the one that the list's review remembers.
PairList open_reviewed_list(const QString& path, const QString& root, const QString& split);

// What the file holds of this list's rows, which are known by their paths and not by their places.
// A damaged line is left out, with a warning. Throws an Error that names the file and the cause.
Review read_review(const QString& path, const PairList& list);

// A review that is being written. Each change is a line added to the file, so a kill at any point
// loses none that has been put. The file is made at the first change.
class ReviewFile {
 public:
  // Reads it into `review`. Throws an Error if it cannot, or if another window has it; then
  // `review` still holds what could be read.
  ReviewFile(const QString& path, const PairList& list, Review& review);

  // Each of these throws an Error, and then leaves the file as it was.
  // Puts the parts that differ from `before`.
  void put_work(size_t row, const RowWork& work, const RowWork& before);
  void put_result(const ReviewedResult& result);
  void put_stamps(const QString& inputs, const QString& stamps);
  void put_place(size_t row);
  void put_view(const ListView& view);
  void put_root(const QString& folder);

  // Has the system write it to the disk, against a loss of power. It does not wait.
  void sync() const;

 private:
  void put(const QList<QJsonObject>& records);

  QFile file_;
  QDir folder_;
  FileLock lock_;
  std::vector<QString> keys_;  // Of each row.
};

}  // namespace ads
