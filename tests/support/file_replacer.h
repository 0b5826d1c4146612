#pragma once

#include <atomic>
#include <filesystem>
#include <thread>

#include <QFile>

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

namespace ads::test {

// Renames `replacement` onto `path` the moment that file is opened for the `opening`th time, as a
// program that writes it might. The reader goes on with the old content.
class FileReplacer {
 public:
  FileReplacer(const QString& path, const QString& replacement, int opening) {
    // Closings too, since like events in a row are merged.
    inotify_add_watch(events_, QFile::encodeName(path), IN_OPEN | IN_CLOSE_NOWRITE);
    thread_ = std::jthread([this, path, replacement, opening](std::stop_token stop) {
      pollfd waiting{events_, POLLIN, 0};
      for (int seen = 0; seen < opening;) {
        if (stop.stop_requested()) return;
        inotify_event event{};
        if (poll(&waiting, 1, 10) > 0 && read(events_, &event, sizeof event) > 0) {
          seen += (event.mask & IN_OPEN) != 0;
        }
      }
      std::filesystem::rename(replacement.toStdString(), path.toStdString());
      done_ = true;
    });
  }
  ~FileReplacer() {
    thread_ = {};
    close(events_);
  }

  bool done() const { return done_; }

 private:
  int events_ = inotify_init1(IN_CLOEXEC);
  std::atomic<bool> done_ = false;
  std::jthread thread_;
};

}  // namespace ads::test
