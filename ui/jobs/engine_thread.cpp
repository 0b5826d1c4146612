#include "ui/jobs/engine_thread.h"

#include <algorithm>

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "ui/jobs/priority.h"

namespace ads {
namespace {

class EngineUnavailable : public Error {
 public:
  using Error::Error;
};

}  // namespace

EngineThread::EngineThread(EngineFactory factory, Pipeline& pipeline)
    : factory_(std::move(factory)), pipeline_(pipeline) {
  thread_->start();
}

EngineThread::~EngineThread() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    if (running_) running_->stop.request_stop();
  }
  cancel_download();
  wake_.notify_all();
  thread_->wait();
}

void EngineThread::replace(const Key& key, std::optional<Job> job) {
  const std::scoped_lock lock(mutex_);
  slots_[key] = {std::move(job), ++last_serial_};
  if (running_ && running_->key == key) running_->stop.request_stop();
  yield_to(key);
  wake_.notify_all();
}

void EngineThread::yield_to(const Key& key) {
  const std::optional<Job>& job = slots_.at(key).job;
  if (!job || !running_ || rank(key) >= rank(running_->key)) return;
  const auto other = slots_.find(running_->key);
  const bool serves = other != slots_.end() && other->second.job && !job->subject.isEmpty() &&
                      other->second.job->subject == job->subject;
  if (!serves) running_->stop.request_stop();
}

void EngineThread::drop_all(const EngineJobs* owner) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(slots_, [owner](const auto& slot) { return slot.first.second == owner; });
  if (running_ && running_->key.second == owner) running_->stop.request_stop();
}

void EngineThread::put_first(const EngineJobs* owner) {
  const std::scoped_lock lock(mutex_);
  first_ = owner;
  for (const auto& [key, slot] : slots_) yield_to(key);
}

bool EngineThread::holds(const Key& key, quint64 serial) const {
  const auto slot = slots_.find(key);
  return slot != slots_.end() && slot->second.serial == serial;
}

void EngineThread::cancel_download(const EngineJobs* owner) {
  const std::scoped_lock lock(mutex_);
  if (running_ && (!owner || running_->key.second == owner)) running_->download_stop.request_stop();
}

void EngineThread::serve() {
  give_way_to_window();
  keep_blas_on_this_thread();
  std::unique_lock lock(mutex_);
  while (!closing_) {
    const auto first = std::ranges::min_element(slots_, {}, [this](const auto& slot) {
      return std::tuple(!slot.second.job, rank(slot.first), slot.second.serial);
    });
    if (first == slots_.end() || !first->second.job) {
      wake_.wait(lock);
      continue;
    }
    const Slot slot = first->second;
    const Running running = running_.emplace(Running{first->first});
    lock.unlock();
    run(slot, running);
    end_download();
    lock.lock();
    running_.reset();
  }
  lock.unlock();
  engines_.clear();
}

void EngineThread::run(const Slot& slot, const Running& running) {
  const Job& job = *slot.job;
  const std::stop_token download_stop = running.download_stop.get_token();
  const auto post_early = [&](Reply early) { post(running.key, slot.serial, std::move(early)); };
  const auto engines = [&](const QString& name) -> Engine& {
    return engine_named(name, slot.serial, download_stop);
  };
  const auto moved = [&](const QString& step, size_t done, size_t total) {
    if (job.moved) post_early(std::bind_front(job.moved, step, done, total));
  };
  Reply reply;
  try {
    reply = job.work({{pipeline_, engines, {running.stop.get_token(), moved}, false, download_stop},
                      post_early});
  } catch (const Cancelled&) {
    return;  // Unless it was replaced, the job is still in its lane.
  } catch (const std::exception& error) {
    const bool of_engine = dynamic_cast<const EngineUnavailable*>(&error) != nullptr;
    reply = std::bind_front(job.failed, Failure{message_of(error), of_engine});
  }
  const std::scoped_lock lock(mutex_);
  if (holds(running.key, slot.serial)) slots_[running.key].job.reset();
  post_early(std::move(reply));
}

Engine& EngineThread::engine_named(const QString& name, quint64 job_serial,
                                   std::stop_token download_stop) {
  const std::scoped_lock making(making_);
  MadeEngine& made = engines_[name];
  if (!made.engine && job_serial > made.failed_through) {
    const auto progress = [this](qint64 received, qint64 total) {
      const qint64 step = 500 * received / std::max<qint64>(total, 1);
      if (download_step_.exchange(step) != step) emit download_progressed(received, total);
      if (received == total) end_download();
    };
    try {
      made.engine = factory_(name, progress, std::move(download_stop));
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
  if (download_step_.exchange(kNoDownload) != kNoDownload) emit download_ended();
}

void EngineThread::post(const Key& key, quint64 serial, Reply reply) {
  QMetaObject::invokeMethod(this, [this, key, serial, reply = std::move(reply)] {
    std::unique_lock lock(mutex_);
    const bool wanted = holds(key, serial);
    lock.unlock();
    if (wanted) reply();
  });
}

}  // namespace ads
