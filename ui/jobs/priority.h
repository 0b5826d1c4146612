#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace ads {

// Puts the calling thread below the window's for good, so that a frame need not wait for a core.
// Qt's own priorities have no effect on Linux, where niceness belongs to a thread.
inline void give_way_to_window() {
  constexpr int kNiceness = 5;
  const pid_t window_thread = getpid();
  if (gettid() == window_thread) return;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, window_thread) + kNiceness);
}

}  // namespace ads
