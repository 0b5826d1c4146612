#include "ui/jobs/engine_thread.h"

#include <algorithm>

#include <sys/resource.h>

#include "core/base/cancel.h"

namespace ads {
namespace {

class EngineUnavailable : public Error {
 public:
  using Error::Error;
};

}  // namespace

EngineThread::EngineThread(EngineFactory factory)
    : factory_(std::move(factory)), thread_(QThread::create([this] { serve(); })) {
  thread_->start();
}

EngineThread::~EngineThread() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    job_stop_.request_stop();
    download_stop_.request_stop();
  }
  wake_.notify_one();
  thread_->wait();
}

void EngineThread::submit(Lane lane, Job job) {
  const std::scoped_lock lock(mutex_);
  if (running_ && lane <= *running_) {
    const std::optional<Job>& running = lanes_[*running_].job;
    const bool serves = running && !job.subject.isEmpty() && running->subject == job.subject;
    if (lane == *running_ || !serves) job_stop_.request_stop();
  }
  lanes_[lane] = {std::move(job), ++last_serial_};
  wake_.notify_one();
}

void EngineThread::drop(Lane lane) {
  const std::scoped_lock lock(mutex_);
  if (running_ == lane) job_stop_.request_stop();
  lanes_[lane] = {{}, ++last_serial_};
}

void EngineThread::cancel_download() {
  const std::scoped_lock lock(mutex_);
  download_stop_.request_stop();
}

void EngineThread::serve() {
  // Below the window's thread. Qt's own priorities have no effect on Linux, where niceness belongs
  // to a thread.
  constexpr int kNiceness = 5;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNiceness);

  std::unique_lock lock(mutex_);
  while (!closing_) {
    const auto next =
        std::ranges::find_if(lanes_, [](const auto& lane) { return lane.second.job.has_value(); });
    if (next == lanes_.end()) {
      wake_.wait(lock);
      continue;
    }
    const auto [lane, slot] = *next;
    running_ = lane;
    job_stop_ = {};
    download_stop_ = {};
    const std::stop_token stop = job_stop_.get_token();
    lock.unlock();
    run(lane, slot, stop);
    end_download();
    lock.lock();
    running_.reset();
  }
  lock.unlock();
  engines_.clear();
}

void EngineThread::run(Lane lane, const Slot& slot, std::stop_token stop) {
  const Context context{
      stop, download_stop_.get_token(),
      [&](const QString& name) -> Engine& { return engine_named(name, slot.serial); },
      [&](Reply early) { post(lane, slot.serial, std::move(early)); }};
  Reply reply;
  try {
    reply = slot.job->work(context);
  } catch (const Cancelled&) {
    return;  // Unless it was replaced, the job is still in its lane.
  } catch (const std::exception& error) {
    const bool of_engine = dynamic_cast<const EngineUnavailable*>(&error) != nullptr;
    reply = [failed = slot.job->failed, failure = Failure{message_of(error), of_engine}] {
      failed(failure);
    };
  }
  const std::scoped_lock lock(mutex_);
  if (lanes_[lane].serial == slot.serial) lanes_[lane].job.reset();
  post(lane, slot.serial, std::move(reply));
}

Engine& EngineThread::engine_named(const QString& name, quint64 job_serial) {
  MadeEngine& made = engines_[name];
  if (!made.engine && job_serial > made.failed_through) {
    const auto progress = [this](qint64 received, qint64 total) {
      const qint64 step = 500 * received / std::max<qint64>(total, 1);
      if (std::exchange(download_step_, step) != step) emit download_progressed(received, total);
      if (received == total) end_download();
    };
    try {
      made.engine = factory_(name, progress, download_stop_.get_token());
    } catch (const Cancelled&) {
      made.failure = "The download of the model was cancelled.";
    } catch (const std::exception& error) {
      made.failure = message_of(error);
    }
    end_download();
    const std::scoped_lock lock(mutex_);
    made.failed_through = last_serial_;
  }
  if (!made.engine) throw EngineUnavailable(made.failure);
  return *made.engine;
}

void EngineThread::end_download() {
  if (std::exchange(download_step_, std::nullopt)) emit download_ended();
}

void EngineThread::post(Lane lane, quint64 serial, Reply reply) {
  QMetaObject::invokeMethod(this, [this, lane, serial, reply = std::move(reply)] {
    std::unique_lock lock(mutex_);
    const bool wanted = lanes_[lane].serial == serial;
    lock.unlock();
    if (wanted) reply();
  });
}

}  // namespace ads
