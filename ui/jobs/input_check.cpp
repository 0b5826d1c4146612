#include "ui/jobs/input_check.h"

namespace ads {

RowInputs look_at_inputs(const RowFiles& files, const RowInputs& before, FileChecksums& checksums) {
  const QString stamps = stamps_of_files(files);
  if (stamps.isEmpty() || stamps == before.stamps) return {before.checksum, stamps};
  const QString checksum = checksums.of(files);
  return checksum.isEmpty() ? RowInputs{before.checksum} : RowInputs{checksum, stamps};
}

InputCheck::InputCheck(Question question) : question_(std::move(question)) {
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, [this] { start(rows_); });
}

void InputCheck::start(size_t rows) {
  job_.abandon();
  rest_.stop();
  rows_ = rows;
  next_ = 0;
  round_ = {};
  if (rows > 0) go_on();
}

void InputCheck::go_on() {
  constexpr size_t kRowsAtOnce = 2000;
  constexpr double kSecondsAtOnce = 0.05;
  std::vector<Row> asked;
  for (; next_ < rows_ && asked.size() < kRowsAtOnce; ++next_) {
    if (std::optional<Row> row = question_(next_)) asked.push_back(std::move(*row));
  }
  if (asked.empty()) {
    // However long the list, looking takes a small share of a core.
    constexpr double kRestPerSecondSpent = 10;
    rest_.start(qRound(1000 * std::clamp(kRestPerSecondSpent * round_.seconds(), 0.5, 30.0)));
    emit round_ended();
    return;
  }
  const auto work = [this, asked = std::move(asked)]() -> Reply {
    const Stopwatch watch;
    std::vector<Row> seen;
    for (const Row& row : asked) {
      seen.push_back(
          {row.row, {}, row.before, look_at_inputs(row.files(), row.before, checksums_)});
      if (watch.seconds() > kSecondsAtOnce) break;
    }
    return [this, seen = std::move(seen)] {
      next_ = seen.back().row + 1;
      emit looked(seen);
      go_on();
    };
  };
  job_.start(work, [this](const QString&) { go_on(); });
}

}  // namespace ads
