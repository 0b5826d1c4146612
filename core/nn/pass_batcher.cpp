#include "core/nn/pass_batcher.h"

#include <algorithm>

#include "core/base/cancel.h"

namespace ads {

Patches PassBatcher::encode(NetworkPass pass, const std::stop_token& stop) {
  Request request{std::move(pass)};
  const auto answered = [&] { return request.result || request.failure; };
  const auto has_turn = [&] { return answered() || !running_; };
  std::unique_lock lock(mutex_);
  queue_.push_back(&request);
  while (!answered()) {
    if (stop.stop_requested() && std::erase(queue_, &request) > 0) throw Cancelled();
    if (!running_) {
      run_next_batch(lock);
    } else if (stop.stop_requested()) {
      batch_ended_.wait(lock);  // The batch under way holds the request.
    } else {
      batch_ended_.wait(lock, stop, has_turn);
    }
  }
  if (request.failure) std::rethrow_exception(request.failure);
  return std::move(*request.result);
}

size_t PassBatcher::waiting() const {
  const std::scoped_lock lock(mutex_);
  return queue_.size();
}

void PassBatcher::run_next_batch(std::unique_lock<std::mutex>& lock) {
  std::vector<Request*> batch;
  std::vector<NetworkPass> passes;
  for (; !queue_.empty() && batch.size() < largest_; queue_.pop_front()) {
    batch.push_back(queue_.front());
    passes.push_back(queue_.front()->pass);
  }
  running_ = true;
  lock.unlock();
  std::vector<Patches> results;
  std::exception_ptr failure;
  bool too_large = false;
  try {
    results = run_(passes);
  } catch (const OutOfMemory&) {
    failure = std::current_exception();
    too_large = batch.size() > 1;
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  running_ = false;
  batch_ended_.notify_all();
  if (too_large) {
    largest_ = batch.size() / 2;
    queue_.insert(queue_.begin(), batch.begin(), batch.end());
    return;
  }
  for (size_t i = 0; i < batch.size(); ++i) {
    batch[i]->failure = failure;
    if (!failure) batch[i]->result = std::move(results[i]);
  }
}

}  // namespace ads
