#pragma once

#include <functional>

#include <QThreadPool>

#include "core/base/error.h"
#include "ui/jobs/warm_up.h"

namespace ads {

// What work on another thread hands back, to be run on the window's thread.
using Reply = std::function<void()>;

// Runs short jobs off the window's thread, one at a time. A new job replaces one that is waiting.
class LatestJob : public QObject {
 public:
  LatestJob() {
    pool_.setMaxThreadCount(1);
    keep_threads_ready(pool_);
  }
  ~LatestJob() override { pool_.clear(); }

  // Only the latest job's reply or failure is delivered.
  void start(std::function<Reply()> work, std::function<void(const QString&)> failed) {
    abandon();
    busy_ = true;
    pool_.start([this, work = std::move(work), failed = std::move(failed), serial = serial_] {
      Reply reply;
      try {
        reply = work();
      } catch (const std::exception& error) {
        reply = [failed, message = message_of(error)] { failed(message); };
      }
      QMetaObject::invokeMethod(this, [this, reply, serial] {
        if (serial != serial_) return;
        busy_ = false;
        reply();
      });
    });
  }

  void abandon() {
    pool_.clear();
    ++serial_;
    busy_ = false;
  }

  bool busy() const { return busy_; }

 private:
  quint64 serial_ = 0;
  bool busy_ = false;
  QThreadPool pool_;  // Last, so that it waits for its job while the rest still stands.
};

}  // namespace ads
