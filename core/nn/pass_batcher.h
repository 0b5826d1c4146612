#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "core/features/patch_network.h"

namespace ads {

// A picture that the network is to look at.
struct NetworkPass {
  cv::Mat3b rgb;
  Framing framing = Framing::scene;
};

// Gathers the passes of concurrent threads into batches, since a GPU takes hardly longer for many
// pictures than for one. One batch runs at a time, and the next is whatever has come meanwhile, so
// no pass waits for company.
class PassBatcher {
 public:
  // From `run`. Batches are then half as large, from there on.
  struct OutOfMemory : std::runtime_error {
    using std::runtime_error::runtime_error;
  };
  using Run = std::function<std::vector<Patches>(std::span<const NetworkPass>)>;

  explicit PassBatcher(Run run, size_t largest = 32) : run_(std::move(run)), largest_(largest) {}

  // Throws Cancelled if it is stopped before its batch begins, and what `run` throws.
  Patches encode(NetworkPass pass, const std::stop_token& stop);

  size_t waiting() const;

 private:
  struct Request {
    NetworkPass pass;
    std::optional<Patches> result = {};
    std::exception_ptr failure = {};
  };

  void run_next_batch(std::unique_lock<std::mutex>& lock);

  Run run_;
  mutable std::mutex mutex_;
  std::condition_variable_any batch_ended_;
  std::deque<Request*> queue_;
  size_t largest_;
  bool running_ = false;
};

}  // namespace ads
