#pragma once

#include <functional>

#include <QString>

#include "core/base/cancel.h"

namespace ads {

// How a caller follows and stops work on many images, which then throws Cancelled.
struct Progress {
  std::stop_token stop = {};
  // Called on the thread that began the work. `step` is such as "Aligning".
  std::function<void(const QString& step, size_t done, size_t total)> moved = {};

  void at(const QString& step, size_t done, size_t total) const {
    throw_if_stopped(stop);
    if (moved) moved(step, done, total);
  }
};

}  // namespace ads
