#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/progress.h"

namespace ads {

// Calls work(0) to work(count - 1) on as many threads as limit_threads() allows, and gives each
// result to take(i, result) on the calling thread, in order. Only a few results wait at a time.
// What either throws ends the run, once the calls under way have ended.
template <typename Work, typename Take>
void in_order(size_t count, const Work& work, const Take& take) {
  using Result = decltype(work(size_t{}));
  const size_t threads = std::min<size_t>(cv::getNumThreads(), count);
  if (threads < 2) {
    for (size_t i = 0; i < count; ++i) take(i, work(i));
    return;
  }
  std::mutex mutex;
  std::condition_variable_any posted;
  std::deque<std::packaged_task<Result()>> tasks;
  std::vector<std::jthread> workers(threads);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&](const std::stop_token& stop) {
      keep_blas_on_this_thread();
      std::unique_lock lock(mutex);
      while (posted.wait(lock, stop, [&] { return !tasks.empty(); }) && !stop.stop_requested()) {
        std::packaged_task<Result()> task = std::move(tasks.front());
        tasks.pop_front();
        lock.unlock();
        task();
        lock.lock();
      }
    });
  }
  // A slow job must not leave the other threads idle, so they may run this far ahead of it.
  const size_t ahead = 4 * threads;
  std::deque<std::future<Result>> results;
  try {
    for (size_t i = 0, next = 0; i < count; ++i) {
      for (; next < std::min(count, i + ahead); ++next) {
        const std::scoped_lock lock(mutex);
        results.push_back(tasks.emplace_back([&work, next] { return work(next); }).get_future());
        posted.notify_one();
      }
      take(i, results.front().get());
      results.pop_front();
    }
  } catch (...) {
    for (std::jthread& worker : workers) worker.request_stop();
    throw;
  }
}

// Likewise, as one step of the work that `progress` follows and stops.
template <typename Work, typename Take>
void in_order(const Progress& progress, const QString& step, size_t count, const Work& work,
              const Take& take) {
  progress.at(step, 0, count);
  in_order(count, work, [&](size_t i, auto&& result) {
    take(i, std::forward<decltype(result)>(result));
    progress.at(step, i + 1, count);
  });
}

}  // namespace ads
