#pragma once

#include <csignal>

#include <sys/resource.h>

#include "tests/support/fixtures.h"

namespace ads::test {

// As failure_of(), while no file may grow beyond `bytes`.
inline QString failure_within(qint64 bytes, const std::function<void()>& work) {
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{static_cast<rlim_t>(bytes), before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  QString failure = failure_of(work);
  setrlimit(RLIMIT_FSIZE, &before);
  return failure;
}

}  // namespace ads::test
