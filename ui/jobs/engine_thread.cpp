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

EngineThread::EngineThread(EngineFactory factory, int seats) : factory_(std::move(factory)) {
  for (int seat = 0; seat < seats; ++seat)
    threads_.emplace_back(QThread::create([this, seat] { serve(seat); }))->start();
}

EngineThread::~EngineThread() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    for (auto& [place, running] : running_) {
      running.stop.request_stop();
      running.download_stop.request_stop();
    }
  }
  wake_.notify_all();
  for (const auto& thread : threads_) thread->wait();
}

void EngineThread::submit(Lane lane, Job job, int seat) {
  const Place wanted{lane, seat};
  const std::scoped_lock lock(mutex_);
  for (auto& [place, running] : running_) {
    const std::optional<Job>& other = slots_[place].job;
    const bool serves = other && !job.subject.isEmpty() && other->subject == job.subject;
    if (place == wanted || (lane < place.first && !serves)) running.stop.request_stop();
  }
  slots_[wanted] = {std::move(job), ++last_serial_};
  wake_.notify_all();
}

void EngineThread::drop(Lane lane, int seat) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = running_.find({lane, seat}); found != running_.end())
    found->second.stop.request_stop();
  slots_[{lane, seat}] = {{}, ++last_serial_};
  wake_.notify_all();
}

void EngineThread::cancel_download() {
  const std::scoped_lock lock(mutex_);
  for (auto& [place, running] : running_) running.download_stop.request_stop();
}

// Only the first lane that has work runs, and only once the others have made way.
std::optional<EngineThread::Place> EngineThread::next_for(int seat) const {
  const auto first =
      std::ranges::find_if(slots_, [](const auto& slot) { return slot.second.job.has_value(); });
  if (first == slots_.end()) return std::nullopt;
  const Place place{first->first.first, seat};
  const bool clear = running_.empty() || running_.begin()->first.first == place.first;
  const auto own = slots_.find(place);
  return clear && own != slots_.end() && own->second.job ? std::optional(place) : std::nullopt;
}

void EngineThread::serve(int seat) {
  give_way_to_window();
  keep_blas_on_this_thread();

  std::unique_lock lock(mutex_);
  while (!closing_) {
    const std::optional<Place> place = next_for(seat);
    if (!place) {
      wake_.wait(lock);
      continue;
    }
    const Slot slot = slots_[*place];
    const Running running = running_[*place];
    lock.unlock();
    run(*place, slot, running);
    lock.lock();
    running_.erase(*place);
    if (running_.empty()) end_download();
    wake_.notify_all();
  }
  if (seat > 0) return;
  wake_.wait(lock, [this] { return running_.empty(); });
  lock.unlock();
  engines_.clear();
}

void EngineThread::run(Place place, const Slot& slot, const Running& running) {
  const std::stop_token download_stop = running.download_stop.get_token();
  const Context context{running.stop.get_token(), download_stop,
                        [&](const QString& name) -> Engine& {
                          return engine_named(name, slot.serial, download_stop);
                        },
                        [&](Reply early) { post(place, slot.serial, std::move(early)); }};
  Reply reply;
  try {
    reply = slot.job->work(context);
  } catch (const Cancelled&) {
    return;  // Unless it was replaced, the job is still in its seat.
  } catch (const std::exception& error) {
    const bool of_engine = dynamic_cast<const EngineUnavailable*>(&error) != nullptr;
    reply = [failed = slot.job->failed, failure = Failure{message_of(error), of_engine}] {
      failed(failure);
    };
  }
  const std::scoped_lock lock(mutex_);
  if (slots_[place].serial == slot.serial) slots_[place].job.reset();
  post(place, slot.serial, std::move(reply));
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

void EngineThread::post(Place place, quint64 serial, Reply reply) {
  QMetaObject::invokeMethod(this, [this, place, serial, reply = std::move(reply)] {
    std::unique_lock lock(mutex_);
    const bool wanted = slots_[place].serial == serial;
    lock.unlock();
    if (wanted) reply();
  });
}

}  // namespace ads
