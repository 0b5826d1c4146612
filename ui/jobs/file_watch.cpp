#include "ui/jobs/file_watch.h"

#include "core/base/files.h"

namespace ads {

FileState state_of(const QStringList& files, const FileState& before) {
  const QString stamps = stamps_of_files(files);
  if (stamps.isEmpty() || stamps == before.stamps) return {before.checksum, stamps};
  const QString checksum = checksum_of_files(files);
  return checksum.isEmpty() ? FileState{before.checksum} : FileState{checksum, stamps};
}

FileWatch::FileWatch(Question question) : question_(std::move(question)) {
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, [this] { start(groups_); });
}

void FileWatch::start(size_t groups) {
  job_.abandon();
  rest_.stop();
  groups_ = groups;
  next_ = 0;
  round_ = {};
  if (groups > 0) go_on();
}

void FileWatch::go_on() {
  constexpr size_t kGroupsAtOnce = 2000;
  constexpr double kSecondsAtOnce = 0.05;
  std::vector<Group> asked;
  for (; next_ < groups_ && asked.size() < kGroupsAtOnce; ++next_) {
    if (std::optional<Group> group = question_(next_)) asked.push_back(std::move(*group));
  }
  if (asked.empty()) {
    // However long the list, looking takes a small share of a core.
    constexpr double kRestPerSecondSpent = 10;
    rest_.start(qRound(1000 * std::clamp(kRestPerSecondSpent * round_.seconds(), 0.15, 30.0)));
    emit round_ended();
    return;
  }
  const auto work = [this, asked = std::move(asked)]() -> Reply {
    const Stopwatch watch;
    std::vector<Group> seen;
    for (const Group& group : asked) {
      seen.push_back({group.index, {}, group.before, state_of(group.files(), group.before)});
      if (watch.seconds() > kSecondsAtOnce) break;
    }
    return [this, seen = std::move(seen)] {
      next_ = seen.back().index + 1;
      emit looked(seen);
      go_on();
    };
  };
  job_.start(work, [this](const QString&) { go_on(); });
}

}  // namespace ads
