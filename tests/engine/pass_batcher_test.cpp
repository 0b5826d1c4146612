#include "core/nn/pass_batcher.h"

#include <future>
#include <semaphore>
#include <thread>

#include "core/base/cancel.h"
#include "tests/support/suite.h"

namespace ads::test {

// A device that answers each picture with its size. Its first batch lasts until it is released.
class MockDevice {
 public:
  size_t room = 100;  // In pictures.
  std::vector<size_t> batches;
  PassBatcher batcher{[this](std::span<const NetworkPass> passes) { return run(passes); }, 8};

  // One pass that holds the device, then `count` that wait behind it, in that order.
  std::vector<std::future<Patches>> queue_up(int count, const std::stop_token& of_last = {}) {
    std::vector<std::future<Patches>> passes;
    for (int i = 0; i <= count; ++i) {
      passes.push_back(std::async(std::launch::async, [=, this] {
        return batcher.encode({cv::Mat3b(1, i + 1)}, i == count ? of_last : std::stop_token());
      }));
      if (i == 0) begun_.acquire();
      while (batcher.waiting() < static_cast<size_t>(i)) std::this_thread::yield();
    }
    return passes;
  }
  void release() { released_.release(); }

 private:
  std::vector<Patches> run(std::span<const NetworkPass> passes) {
    batches.push_back(passes.size());
    if (batches.size() == 1) {
      begun_.release();
      released_.acquire();
    }
    if (passes.size() > room) throw PassBatcher::OutOfMemory("No room.");
    std::vector<Patches> seen;
    for (const NetworkPass& pass : passes) seen.push_back({pass.rgb.size(), {}, {}, {}});
    return seen;
  }

  std::binary_semaphore begun_{0};
  std::binary_semaphore released_{0};
};

class PassBatcherTest : public QObject {
  Q_OBJECT

  static void check_batches(size_t room, const std::vector<size_t>& expected) {
    MockDevice device;
    device.room = room;
    auto passes = device.queue_up(10);
    device.release();
    for (int i = 0; i < std::ssize(passes); ++i) QCOMPARE(passes[i].get().grid.width, i + 1);
    QCOMPARE(device.batches, expected);
  }

 private slots:
  void passes_that_wait_go_together() { check_batches(100, {1, 8, 2}); }

  void running_out_of_memory_shrinks_the_batch() { check_batches(3, {1, 8, 4, 2, 2, 2, 2, 2}); }

  void no_room_for_one_is_an_error_for_each() {
    MockDevice device;
    device.room = 0;
    auto passes = device.queue_up(2);
    device.release();
    for (auto& pass : passes) QVERIFY_THROWS_EXCEPTION(PassBatcher::OutOfMemory, pass.get());
  }

  void a_stopped_pass_leaves_at_once_and_alone() {
    MockDevice device;
    std::stop_source stop;
    auto passes = device.queue_up(2, stop.get_token());
    stop.request_stop();
    passes[2].wait();
    device.release();
    QVERIFY_THROWS_EXCEPTION(Cancelled, passes[2].get());
    QCOMPARE(passes[1].get().grid.width, 2);
  }
};

ADS_SUITE(PassBatcherTest);

}  // namespace ads::test

#include "pass_batcher_test.moc"
