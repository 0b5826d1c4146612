#pragma once

#include <QTimer>

#include "core/document/review_file.h"
#include "ui/jobs/notices.h"

namespace ads {

// The user's work on the open list, which goes to its review file as it is done. What cannot be
// written stays here, and is tried again with the next change.
class ListReview : public QObject {
  Q_OBJECT

 public:
  ListReview();
  ~ListReview() override;

  // Returns what the file held, less the work. Its warnings are for the user. An empty `path`
  // closes the review.
  Review open(const QString& path, const PairList& list);

  const QString& path() const { return path_; }
  // Why work is not being saved; empty while it is.
  const QString& failure() const { return failure_; }
  std::vector<size_t> unsaved_rows();

  const RowWork& work(size_t row) const;
  const std::map<size_t, RowWork>& all_work() const { return work_; }
  void change(size_t row, const RowWork& work);

  // These are lost if they cannot be written.
  void keep(const std::function<void(ReviewFile&)>& put);

 signals:
  void failure_changed();

 private:
  void flush() { keep({}); }

  QString path_;
  QString failure_;
  std::optional<ReviewFile> file_;
  std::map<size_t, RowWork> work_;
  std::map<size_t, RowWork> last_saved_;  // Of the rows that have changed since.
  QTimer pause_;
  QTimer sync_;
};

}  // namespace ads
