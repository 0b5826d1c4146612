#include "core/base/file_lock.h"

#include <cerrno>

#include <QFile>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/files.h"

namespace ads {

FileLock::FileLock(const QString& path) : path_(QFile::encodeName(path)) {
  for (;;) {
    descriptor_ = open(path_.constData(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw cannot_write(path, qt_error_string());
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      state_ = errno == EWOULDBLOCK ? State::taken : State::unsupported;
      return;
    }
    // Its last holder may have removed it between those two calls.
    struct stat opened{};
    struct stat named{};
    if (fstat(descriptor_, &opened) != 0 ||
        (stat(path_.constData(), &named) == 0 && named.st_ino == opened.st_ino)) {
      return;
    }
    close(descriptor_);
  }
}

FileLock::~FileLock() {
  // Ours are empty, so one with any content is somebody else's.
  if (state_ != State::taken && lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.constData());
  close(descriptor_);
}

}  // namespace ads
