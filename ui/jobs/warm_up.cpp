#include "ui/jobs/warm_up.h"

#include <latch>
#include <memory>

#include <QPauseAnimation>
#include <QThreadPool>

#include "core/base/parallel.h"
#include "ui/jobs/priority.h"

namespace ads {

void keep_threads_ready(QThreadPool& pool) {
  pool.setExpiryTimeout(-1);
  // Each job waits for the others, so that no thread can take two.
  const auto started = std::make_shared<std::latch>(pool.maxThreadCount());
  for (int i = 0; i < pool.maxThreadCount(); ++i) {
    pool.start([started] {
      give_way_to_window();
      started->arrive_and_wait();
    });
  }
}

void warm_up_libraries() {
  // Docks move by animation.
  QPauseAnimation first;
  first.start();
  // Qt converts large pictures on this pool, and OpenCV has its own.
  keep_threads_ready(*QThreadPool::globalInstance());
  in_parallel(cv::getNumThreads(), [](int) {
    give_way_to_window();
    QThread::usleep(500);
  });
}

}  // namespace ads
