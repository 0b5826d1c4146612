#include "ui/run/list_review.h"

#include "core/base/files.h"

namespace ads {

ListReview::ListReview() {
  constexpr int kPauseMilliseconds = 200;
  constexpr int kSyncMilliseconds = 1000;
  pause_.setSingleShot(true);
  pause_.setInterval(kPauseMilliseconds);
  connect(&pause_, &QTimer::timeout, this, &ListReview::flush);
  sync_.setSingleShot(true);
  sync_.setInterval(kSyncMilliseconds);
  connect(&sync_, &QTimer::timeout, this, [this] {
    if (file_) file_->sync();
  });
}

ListReview::~ListReview() {
  disconnect();
  flush();
}

Review ListReview::open(const QString& path, const PairList& list) {
  flush();
  if (file_) file_->sync();
  file_.reset();
  last_saved_.clear();
  failure_.clear();
  path_ = path;
  Review review;
  try {
    if (!path.isEmpty()) {
      make_folder(QFileInfo(path).path());
      // A review that came with a read-only list goes on in the private one.
      const QString beside = review_beside(list);
      if (!QFileInfo::exists(path) && QFileInfo(beside).isFile())
        write_file(path, read_file(beside));
      file_.emplace(path, list, review);
    }
  } catch (const Error& error) {
    failure_ = message_of(error);
  }
  work_ = std::exchange(review.work, {});
  return review;
}

std::vector<size_t> ListReview::unsaved_rows() {
  flush();
  std::vector<size_t> rows;
  for (const auto& [row, saved] : last_saved_) {
    if (saved != work(row)) rows.push_back(row);
  }
  return rows;
}

const RowWork& ListReview::work(size_t row) const {
  static const RowWork kNone;
  const auto found = work_.find(row);
  return found == work_.end() ? kNone : found->second;
}

void ListReview::change(size_t row, const RowWork& work) {
  const RowWork before = this->work(row);
  if (work == before) return;
  last_saved_.try_emplace(row, before);
  work_[row] = work;
  // A drag changes the corrections at every step, and each line holds them all.
  const bool dragging = work.choices != before.choices && pause_.isActive();
  if (dragging) return;
  if (work.choices != before.choices) pause_.start();
  flush();
}

void ListReview::keep(const std::function<void(ReviewFile&)>& put) {
  if (!file_ || (!put && last_saved_.empty())) return;
  QString failure;
  try {
    for (auto row = last_saved_.begin(); row != last_saved_.end(); row = last_saved_.erase(row))
      file_->put_work(row->first, work(row->first), row->second);
    if (put) put(*file_);
  } catch (const Error& error) {
    failure = message_of(error);
  }
  if (!sync_.isActive()) sync_.start();
  if (std::exchange(failure_, failure) != failure) emit failure_changed();
}

}  // namespace ads
