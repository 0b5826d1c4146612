#include "ui/run/run.h"

#include <algorithm>

#include <QApplication>

namespace ads {

using Lane = EngineThread::Lane;

Run::Run(EngineJobs& engines, Session& session, ViewState& view, Notices& notices)
    : engines_(engines), session_(session), view_(view), notices_(notices) {
  rows_.reset({}, {}, method_name(), {});
  connect(&session, &Session::engine_changed, this, &Run::follow_method);
  connect(&session, &Session::changed, this, &Run::follow_method);
  connect(&session, &Session::edited, this, &Run::keep_edits);
  connect(&session, &Session::reloaded, this, &Run::forget_rows_of);
  connect(&session, &Session::stayed, this, &Run::current_changed);
  connect(&session, &Session::opened, this, [this] {
    const std::optional<size_t> row = session_.request().row;
    if (row && std::exchange(place_, row).value_or(0) != *row)
      review_.keep([&](ReviewFile& file) { file.put_place(*row); });
    if (!to_tell_.isEmpty()) tell_later({});
    emit current_changed();
  });
  connect(&session, &Session::finished, this, &Run::want_shown);
  connect(&session, &Session::unreadable, this, &Run::want_shown);
  connect(&view, &ViewState::convention_changed, this, &Run::refresh);
  connect(&review_, &ListReview::failure_changed, this, &Run::follow_review);
  connect(&watch_, &FileWatch::looked, this, &Run::take_inputs);
  connect(&watch_, &FileWatch::round_ended, this, &Run::end_check);
}

void Run::follow_method() {
  if (method_name() == rows_.results().method()) return;
  const bool planning = computing_all_ && plan_;
  stop_work();
  emit about_to_reset();
  rows_.change_all().switch_to(method_name());
  learn_maker();
  rows_.refilter(rows_.filter().text(), view_.options().convention);
  emit replaced();
  emit reset(false);
  compute_all(planning);
}

void Run::set_filter(const QString& text) {
  rows_.refilter(text, view_.options().convention);
  cursor_ = 0;
  emit refiltered();
  emit progressed();
}

void Run::refresh() {
  set_filter(QString(rows_.filter().text()));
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

void Run::show_unasked(size_t row) {
  if (!session_.modified() && !QApplication::activeModalWidget()) show_row(row);
}

bool Run::go_to(size_t row) {
  if (!browsing_) return show_row(row);
  if (std::exchange(place_, row) != row) emit current_changed();
  if (!to_tell_.isEmpty()) tell_later({});
  return true;
}

void Run::set_browsing(bool browsing) {
  if (std::exchange(browsing_, browsing) != browsing) emit current_changed();
}

void Run::forget_rows_of(const QStringList& files) {
  if (files.isEmpty()) return;
  for (size_t row = 0; row < list().rows.size(); ++row) {
    const auto rewritten = [&](const QString& path) {
      return !path.isEmpty() && files.contains(path);
    };
    if (rows_.results().has_any(row) &&
        std::ranges::any_of(row_files(list(), request_for(row).pair.images), rewritten))
      forget(row);
  }
  emit files_changed(files);
}

void Run::forget(size_t row) {
  if (rows_.results().has_any(row)) change(row, [row](ListResults& all) { all.forget(row); });
  if (std::ranges::count(due_, row) == 0) due_.push_back(row);
}

PairSpec Run::pair_for(size_t row) const {
  PairRequest request = request_for(row);
  request.pair.method = session_.method_for(request);
  return request.pair;
}

std::function<Scene(const Runner&)> Run::scene_maker(size_t row) const {
  return [request = request_for(row), pair = pair_for(row)](const Runner& runner) {
    Scene scene =
        scene_of(*runner.compare(pair, runner.pipeline.load(pair)), request.finding_edits);
    scene.keypoints = request.keypoints;
    scene.annotations = request.annotations;
    return scene;
  };
}

// A row that is computed `for_show` leaves its pictures in the pipeline, though the store has its
// numbers.
Run::RowTask Run::row_task(bool for_show) {
  using Chosen = std::pair<std::optional<RowChoices>, PairSpec>;
  const auto chosen = std::make_shared<std::map<size_t, Chosen>>();
  const auto edits = std::make_shared<std::map<size_t, FindingEdits>>();
  for (const auto& [row, work] : review_.all_work()) {
    if (!work.finding_edits.empty()) (*edits)[row] = work.finding_edits;
    if (work.choices) (*chosen)[row] = {work.choices, pair_for(row)};
  }
  return [this, for_show, chosen, edits, list = rows_.list(), method = session_.method_for({}),
          assess = analysis_.assess](const Context& context, size_t row) {
    const auto found = chosen->find(row);
    const Chosen asked =
        found != chosen->end() ? found->second : Chosen{{}, pair_of(*list, row, method)};
    const QStringList files = row_files(*list, asked.second.images);
    const QString stamps = stamps_of_files(files);
    const FindingEdits own = edits->contains(row) ? edits->at(row) : FindingEdits();
    std::shared_ptr<const Comparison> reworded;
    const auto reword = [&](const Comparison& comparison) {
      if (!own.empty()) reworded = edited(std::make_shared<const Comparison>(comparison), own);
    };
    PairResult result =
        context.result(*list, row, asked.second, for_show || !own.empty() ? reword : Runner::Use());
    if (reworded) take_words(result, *reworded);
    const Reply assessed = assess ? assess(context, row) : Reply();
    context.post([=, this] {
      // The result may be of the files or the choices as they were.
      if (stamps_of_files(files) != stamps || review_.work(row).choices != asked.first ||
          review_.work(row).finding_edits != own) {
        forget(row);
        return work_on_next_row();
      }
      if (assessed) assessed();
      take(row, result);
    });
    return result;
  };
}

void Run::take(size_t row, const PairResult& result) {
  const PairResult* known = rows_.result(row);
  done_since_start_ += rows_.to_compute(row) ? 1 : 0;
  if (!result.ok) {
    const bool missing = stamps_of_files(row_files(list(), request_for(row).pair.images)).isEmpty();
    change(row, [&](ListResults& all) {
      if (missing) all.learn(row, {all.inputs(row).checksum});
      // A table's numbers stay where its images are not at hand.
      if (!missing || !all.shown()[row]) all.record(row, result);
    });
  } else if (row == session_.request().row ||
             (known ? !known->from_table || (computing_all_ && rows_.to_compute(row))
                    : rows_.status(row) != RowStatus::checking)) {
    // Elsewhere a table's numbers stay until they are asked for.
    set_maker(result.made_by);
    keep_result(row, result);
  }
  if (computing_all_ && !plan_)
    meter_.at("Computing", done_since_start_, done_since_start_ + rows_.tally().to_compute);
}

void Run::want_shown() {
  const std::optional<size_t> row = session_.request().row;
  const PairResult* known = row ? rows_.result(*row) : nullptr;
  if (row && (!known || !known->ok || known->made_by != rows_.maker() || known->from_table)) {
    // It goes before the row that is in work.
    engines_.drop(Lane::next_row);
    if (in_work_) due_.push_front(*std::exchange(in_work_, std::nullopt));
    std::erase(due_, *row);
    due_.push_front(*row);
  }
  work_on_next_row();
}

void Run::look_ahead(const std::vector<size_t>& rows) {
  if (!browsing_) ahead_.assign(rows.begin(), rows.end());
}

// One at a time, since the row that is wanted next comes soonest if it has every core to itself.
void Run::work_on_next_row() {
  // The pair on show comes first, and its end brings the work back here.
  if (in_work_ || session_.busy() || (due_.empty() && ahead_.empty())) return;
  std::deque<size_t>& queue = due_.empty() ? ahead_ : due_;
  const size_t row = queue.front();
  queue.pop_front();
  const auto work = [this, row, task = row_task(true)](const Context& context) -> Reply {
    task(context, row);
    return [this] {
      // The engine takes every core, so the pair on show is painted first.
      constexpr int kPaintingMilliseconds = 40;
      in_work_.reset();
      QTimer::singleShot(due_.empty() ? kPaintingMilliseconds : 0, this, &Run::work_on_next_row);
    };
  };
  const auto failed = [this](const Failure&) {
    in_work_.reset();
    ahead_.clear();
  };
  in_work_ = row;
  engines_.submit(Lane::next_row, {work, failed, {}, subject_of(pair_for(row))});
}

void Run::start(Plan plan) {
  compute_all(false);
  plan_ = std::move(plan);
  compute_all(true);
}

void Run::compute_all(bool on) {
  if (std::exchange(computing_all_, on) != on) {
    engines_.drop(Lane::run);
    busy_with_all_ = false;
    done_since_start_ = 0;
    meter_ = {};
    if (on) failure_.clear();
    if (on) refresh();
    work_on_all();
  }
  emit progressed();
}

void Run::work_on_all() {
  // So many that the cores seldom wait for the last of them, and so few that the filter is
  // followed.
  const size_t most_rows = 16 * static_cast<size_t>(cv::getNumThreads());
  if (!computing_all_ || busy_with_all_) return;
  std::vector<size_t> rows;
  for (; !plan_ && cursor_ < list().rows.size() && rows.size() < most_rows; ++cursor_) {
    if (rows_.to_compute(cursor_) && rows_.status(cursor_) != RowStatus::checking)
      rows.push_back(cursor_);
  }
  if (!plan_ && rows.empty()) {
    // The end of either check brings the work back here.
    if (!first_check_ && rows_.maker()) compute_all(false);
    return;
  }

  const auto work = [this, rows, plan = plan_,
                     task = row_task(false)](const Context& context) -> Reply {
    if (plan) {
      return [this, reply = plan(context, task)] {
        plan_ = {};
        compute_all(false);
        if (reply) reply();
      };
    }
    context.each(
        {}, rows.size(), [&](size_t i) { return task(context, rows[i]); }, [](auto&&...) {});
    return [this] {
      busy_with_all_ = false;
      work_on_all();
    };
  };
  const auto failed = [this](const Failure& failure) {
    if (plan_) failure_ = failure.message;
    if (!plan_ && !session_.failure()) emit notices_.problem({failure.message});
    compute_all(false);
  };
  const auto moved = [this](const QString& step, size_t done, size_t total) {
    if (!plan_) return;
    meter_.at(step, done, total);
    emit progressed();
  };
  busy_with_all_ = true;
  engines_.submit(Lane::run, {work, failed, moved});
}

void Run::stop_work() {
  engines_.drop(Lane::next_row);
  in_work_.reset();
  due_.clear();
  ahead_.clear();
  compute_all(false);
}

}  // namespace ads
