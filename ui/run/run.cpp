#include "ui/run/run.h"

#include <ranges>

#include <QTimer>

#include "core/run/memory_permit.h"

namespace ads {

Run::Run(Pipeline& pipeline, EngineThread& engines, Session& session, ViewState& view,
         Notices& notices)
    : pipeline_(pipeline), engines_(engines), session_(session), view_(view), notices_(notices) {
  rows_.reset({}, {}, method_name());
  connect(&session, &Session::engine_changed, this, &Run::follow_method);
  connect(&session, &Session::changed, this, &Run::follow_method);
  connect(&session, &Session::edited, this, &Run::keep_edits);
  connect(&session, &Session::reloaded, this, &Run::forget_rows_of);
  connect(&session, &Session::opened, this, [this] {
    const std::optional<size_t> row = session_.request().row;
    if (row && std::exchange(place_, row).value_or(0) != *row)
      review_.keep([&](ReviewFile& file) { file.put_place(*row); });
    if (!to_tell_.isEmpty()) tell_later({});
  });
  connect(&session, &Session::finished, this, [this] {
    if (session_.request().row) record_shown();
    // The engine takes every core, so the pair is painted first.
    constexpr int kPaintingMilliseconds = 40;
    QTimer::singleShot(kPaintingMilliseconds, this, &Run::work_on);
  });
  connect(&session, &Session::unreadable, this,
          [this](const QString& message, std::optional<size_t> row) {
            if (row) record_unreadable(*row, message);
            work_on();
          });
  connect(&view, &ViewState::convention_changed, this, &Run::refilter);
  connect(&review_, &ListReview::failure_changed, this, &Run::follow_review);
  connect(&check_, &InputCheck::looked, this, &Run::take_inputs);
  connect(&check_, &InputCheck::round_ended, this, &Run::end_check);
}

void Run::follow_method() {
  if (method_name() == rows_.results().method()) return;
  stop_work();
  emit about_to_reset();
  rows_.change_all().switch_to(method_name());
  rows_.refilter(rows_.filter().text(), view_.options().convention);
  emit replaced();
  emit reset(false);
  emit progressed();
}

void Run::set_filter(const QString& text) {
  rows_.refilter(text, view_.options().convention);
  cursor_ = 0;
  emit refiltered();
  emit progressed();
}

void Run::refilter() {
  set_filter(rows_.filter().text());
}

// Rows hold still under the arrow keys, and come and go only while all are computed.
void Run::change(size_t row, const std::function<void(ListResults&)>& edit) {
  rows_.change(row, computing_all_, edit);
  emit rows_changed(row, row);
  emit progressed();
}

bool Run::show_row(size_t row) {
  return session_.open(request_for(row));
}

void Run::forget_rows_of(const QStringList& files) {
  if (files.isEmpty()) return;
  for (size_t row = 0; row < list().rows.size(); ++row) {
    if (!rows_.results().has_any(row) && !in_work_.contains(row)) continue;
    const auto rewritten = [&](const QString& path) {
      return !path.isEmpty() && files.contains(path);
    };
    if (std::ranges::any_of(row_files(request_for(row).pair.images), rewritten)) forget(row);
  }
}

void Run::forget(size_t row) {
  forgotten_.insert(row);
  if (const auto working = in_work_.extract(row)) {
    engines_.drop(EngineThread::Lane::background, working.mapped());
    QTimer::singleShot(0, this, &Run::work_on);
  }
  if (rows_.results().has_any(row)) change(row, [row](ListResults& all) { all.forget(row); });
}

void Run::record_shown() {
  const size_t row = *session_.request().row;
  const auto& [source, target] = session_.images();
  PairResult result = result_of(*session_.scene().comparison, list(), row);
  result.inputs =
      FileChecksums().of(row_files(session_.request().pair.images), {source.sha256, target.sha256});
  keep_result(row, std::move(result));
}

void Run::record_unreadable(size_t row, const QString& message) {
  const bool missing = stamps_of_files(row_files(request_for(row).pair.images)).isEmpty();
  change(row, [&](ListResults& all) {
    if (missing) all.learn(row, {all.inputs(row).checksum});
    // A table's numbers stay where its images are not at hand.
    if (!missing || !all.shown()[row]) all.record(row, failed_result(message));
  });
  forgotten_.erase(row);
}

std::function<Scene(const EngineThread::Context&)> Run::scene_maker(size_t row) const {
  PairRequest asked = request_for(row);
  asked.pair.method = session_.method_for(asked);
  return [request = std::move(asked), &pipeline = pipeline_](const EngineThread::Context& context) {
    Scene scene =
        scene_of(*pipeline.run(request.pair, context.engines,
                               {.stop = context.stop, .download_stop = context.download_stop}));
    scene.keypoints = request.keypoints;
    scene.annotations = request.annotations;
    return scene;
  };
}

void Run::look_ahead(const std::vector<size_t>& rows) {
  ahead_.assign(rows.begin(), rows.end());
}

void Run::compute_all(bool on) {
  if (on == computing_all_) return;
  if (on) {
    computing_all_ = true;
    done_since_start_ = 0;
    since_start_ = {};
    refilter();
    work_on();
  } else {
    stop_work();
  }
  emit progressed();
}

double Run::share_done() const {
  const auto done = static_cast<double>(done_since_start_);
  return done / std::max(1.0, done + static_cast<double>(rows_.tally().to_compute));
}

std::optional<double> Run::seconds_left() const {
  constexpr size_t kEnoughToJudge = 3;
  if (!computing_all_ || done_since_start_ < kEnoughToJudge) return std::nullopt;
  return since_start_.seconds() / done_since_start_ * rows_.tally().to_compute;
}

void Run::stop_work() {
  for (const auto& [row, seat] : std::exchange(in_work_, {}))
    engines_.drop(EngineThread::Lane::background, seat);
  ahead_.clear();
  computing_all_ = false;
}

std::optional<size_t> Run::next_row() {
  // The session computes the row on show.
  const auto due = std::ranges::find_if(
      forgotten_, [this](size_t row) { return row != session_.request().row; });
  if (due != forgotten_.end()) return forgotten_.extract(due).value();
  if (!ahead_.empty()) {
    const size_t row = ahead_.front();
    ahead_.pop_front();
    return row;
  }
  if (!computing_all_) return std::nullopt;
  for (; cursor_ < list().rows.size(); ++cursor_) {
    if (rows_.to_compute(cursor_) && rows_.status(cursor_) != RowStatus::checking) return cursor_++;
  }
  // The end of either brings the work back here.
  if (first_check_ || !in_work_.empty()) return std::nullopt;
  computing_all_ = false;
  emit progressed();
  return std::nullopt;
}

void Run::work_on() {
  // The row that is wanted next comes soonest if it has every core to itself.
  while (std::ssize(in_work_) < (computing_all_ ? engines_.seats() : 1)) {
    const std::optional<size_t> row = next_row();
    if (!row) return;
    if (in_work_.contains(*row)) continue;
    int seat = 0;
    while (std::ranges::count(in_work_ | std::views::values, seat) > 0) ++seat;
    start_row(*row, seat);
  }
}

void Run::start_row(size_t row, int seat) {
  const PairSpec pair = request_for(row).pair;
  const RowFiles files = row_files(pair.images);
  const auto finish = [this, row, files,
                       stamps = stamps_of_files(files)](const PairResult& result) {
    in_work_.erase(row);
    if (stamps_of_files(files) != stamps) {
      // The result may be of the files as they were.
      forgotten_.insert(row);
      return work_on();
    }
    // What the session has recorded meanwhile is newer, and a table's numbers stay until asked for.
    const PairResult* known = rows_.result(row);
    const bool wanted = known ? (!known->ok || (computing_all_ && rows_.to_compute(row)))
                              : rows_.status(row) != RowStatus::checking;
    if (wanted && result.ok) keep_result(row, result);
    if (wanted && !result.ok) record_unreadable(row, result.message);
    work_on();
  };
  const auto work = [finish, row, list = rows_.list(), files,
                     make = scene_maker(row)](const EngineThread::Context& context) -> Reply {
    const MemoryPermit permit({files[0], files[1]});
    PairResult result = result_of(*make(context).comparison, *list, row);
    result.inputs = FileChecksums().of(files);
    return [finish, result] { finish(result); };
  };
  const auto failed = [this, finish](const Failure& failure) {
    if (!failure.of_engine) return finish(failed_result(failure.message));
    if (computing_all_ && !session_.failure()) emit notices_.problem({failure.message});
    stop_work();
    emit progressed();
  };
  in_work_[row] = seat;
  engines_.submit(EngineThread::Lane::background, {subject_of(pair), work, failed}, seat);
}

}  // namespace ads
