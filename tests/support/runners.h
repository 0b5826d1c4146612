#pragma once

#include <QTemporaryDir>

#include "core/run/runner.h"

namespace ads::test {

// A runner on one engine, with a store of its own unless that has no room.
class OwnRunner {
 public:
  explicit OwnRunner(Engine& engine, qint64 room = 500'000'000)
      : pipeline_(0, {folder_.filePath("store.sqlite"), room}), runner_{pipeline_, only(engine)} {}
  Q_DISABLE_COPY_MOVE(OwnRunner)

  Runner& operator*() { return runner_; }
  const Runner& operator*() const { return runner_; }
  Runner* operator->() { return &runner_; }

 private:
  QTemporaryDir folder_;
  Pipeline pipeline_;
  Runner runner_;
};

// One that keeps nothing.
inline Runner plain_runner(Engine& engine) {
  static Pipeline pipeline;
  return {pipeline, only(engine)};
}

}  // namespace ads::test
