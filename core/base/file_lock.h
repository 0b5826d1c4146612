#pragma once

#include <QString>

namespace ads {

// An exclusive lock on the file `path`, which is made if need be. The system holds it, so it ends
// with its process, however that ends and on whichever host.
class FileLock {
 public:
  enum class State { held, taken, unsupported };

  // Does not wait. Throws an Error if the file cannot be opened.
  explicit FileLock(const QString& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();  // Removes the file, unless another has the lock.

  State state() const { return state_; }

 private:
  QByteArray path_;
  int descriptor_ = -1;
  State state_ = State::held;
};

}  // namespace ads
