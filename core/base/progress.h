#pragma once

#include <cmath>
#include <functional>

#include <QString>

#include "core/base/cancel.h"
#include "core/base/stopwatch.h"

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

// How far such work has come, and how long its step will take at the pace so far.
class ProgressMeter {
 public:
  void at(const QString& step, size_t done, size_t total) {
    if (step != step_ || done < done_) {
      first_ = done;
      watch_ = {};
    }
    step_ = step;
    done_ = done;
    total_ = total;
  }

  double share() const { return total_ == 0 ? 0 : double(done_) / double(total_); }

  // Such as "40 s left" or "1.5 h left"; empty until there is a pace to go by.
  QString time_left() const {
    if (done_ < first_ + 2 || done_ >= total_) return {};
    const double seconds = watch_.seconds() / double(done_ - first_) * double(total_ - done_);
    if (seconds < 90) return QString("%1 s left").arg(std::ceil(seconds));
    if (seconds < 90 * 60) return QString("%1 min left").arg(qRound(seconds / 60));
    return QString("%1 h left").arg(seconds / 3600, 0, 'f', 1);
  }

  // Such as "Aligning: 3 of 20 · 40 s left".
  QString text() const {
    if (total_ == 0) return step_;
    const QString left = time_left();
    return step_ + QString(": %1 of %2").arg(done_).arg(total_) +
           (left.isEmpty() ? "" : " · " + left);
  }

 private:
  QString step_;
  size_t first_ = 0;
  size_t done_ = 0;
  size_t total_ = 0;
  Stopwatch watch_;
};

}  // namespace ads
