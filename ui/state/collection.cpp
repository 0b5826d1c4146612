#include "ui/state/collection.h"

#include <QTimer>

namespace ads {

Collection::Collection(Pipeline& pipeline, EngineThread& engines, Session& session,
                       Notices& notices)
    : pipeline_(pipeline),
      engines_(engines),
      session_(session),
      notices_(notices),
      engine_(session.engine()) {
  connect(&session, &Session::engine_changed, this, &Collection::switch_results);
  connect(&session, &Session::edited, this, &Collection::keep_edits);
  connect(&session, &Session::reloaded, this, &Collection::forget_rows_of);
  connect(&session, &Session::finished, this, [this] {
    if (const std::optional<size_t> row = session_.request().row) {
      record(*row, result_of(*session_.scene().comparison, *list_, *row));
    }
    // The engine takes every core, so the pair is painted first.
    constexpr int kPaintingMilliseconds = 40;
    QTimer::singleShot(kPaintingMilliseconds, this, &Collection::work_on);
  });
  connect(&session, &Session::unreadable, this,
          [this](const QString& message, std::optional<size_t> row) {
            if (row) record(*row, failed_result(message));
            work_on();
          });
}

void Collection::open(PairList list, std::optional<Difference> ranking) {
  session_.leave_list();
  stop_work();
  emit about_to_reset();
  list_ = std::make_shared<const PairList>(std::move(list));
  ranking_ = ranking;
  results_ = PairResults(list_->rows.size());
  other_engines_.clear();
  edited_.clear();
  forgotten_.clear();
  computed_ = 0;
  emit replaced();
  emit reset(true);
  emit progressed();
}

void Collection::switch_results() {
  stop_work();
  emit about_to_reset();
  other_engines_[engine_] = std::move(results_);
  engine_ = session_.engine();
  results_ = std::exchange(other_engines_[engine_], {});
  results_.resize(list_->rows.size());
  computed_ = results_.size() - std::ranges::count_if(results_, std::logical_not());
  emit replaced();
  emit reset(false);
  emit progressed();
}

PairRequest Collection::request_for(size_t row) const {
  if (const auto edited = edited_.find(row); edited != edited_.end()) return edited->second;
  const PairRow& pair = list_->rows.at(row);
  PairRequest request{pair_of(*list_, row)};
  request.row = row;
  if (list_->truth == Truth::keypoints) {
    request.keypoints = paired_keypoints(pair.source_points, pair.target_points);
  }
  return request;
}

bool Collection::show_row(size_t row) {
  return session_.open(request_for(row));
}

void Collection::keep_edits() {
  const PairRequest& shown = session_.request();
  if (!shown.row || !session_.has_pair()) return;
  const size_t row = *shown.row;
  const PairRequest before = request_for(row);
  const Corrections& corrections = shown.pair.corrections;
  const bool differs = before.pair.images != shown.pair.images || before.quality != shown.quality ||
                       before.pair.corrections.fitted_to(corrections.sizes) != corrections;
  if (!differs && shown.notes.isEmpty() && !edited_.contains(row)) return;
  edited_[row] = shown;
  edited_[row].unsaved = session_.modified();
  if (differs) forget(row);
}

void Collection::forget_rows_of(const QStringList& files) {
  if (files.isEmpty()) return;
  for (size_t row = 0; row < results_.size(); ++row) {
    const bool known = results_[row] || row == working_on_ ||
                       std::ranges::any_of(other_engines_, [row](const auto& other) {
                         return row < other.second.size() && other.second[row];
                       });
    if (!known) continue;
    const BySide<ImageSpec> images = request_for(row).pair.images;
    const auto reads_one = [&](Side side) {
      const ImageSpec& image = images[side];
      return files.contains(image.path) ||
             (image.mask.names_file() && files.contains(image.mask.path));
    };
    if (std::ranges::any_of(kSides, reads_one)) forget(row);
  }
}

void Collection::forget(size_t row) {
  forgotten_.insert(row);
  if (working_on_ == row) {
    engines_.drop(EngineThread::Lane::background);
    working_on_.reset();
    QTimer::singleShot(0, this, &Collection::work_on);
  }
  for (auto& [engine, results] : other_engines_) {
    if (!results.empty()) results[row].reset();
  }
  if (!results_[row]) return;
  results_[row].reset();
  --computed_;
  computed_at_start_ -= computed_at_start_ > 0;
  emit row_changed(row);
  emit progressed();
}

std::vector<size_t> Collection::unsaved_rows() const {
  std::vector<size_t> rows;
  for (const auto& [row, request] : edited_) {
    if (request.unsaved && request.has_edits()) rows.push_back(row);
  }
  return rows;
}

void Collection::record(size_t row, const PairResult& result) {
  if (!results_[row]) ++computed_;
  results_[row] = result;
  forgotten_.erase(row);
  emit row_changed(row);
  emit progressed();
}

std::function<Scene(const EngineThread::Context&)> Collection::scene_maker(size_t row) const {
  PairRequest asked = request_for(row);
  asked.pair.method = session_.method_for(asked);
  return [request = std::move(asked), &pipeline = pipeline_](const EngineThread::Context& context) {
    Scene scene =
        scene_of(*pipeline.run(request.pair, context.engines,
                               {.stop = context.stop, .download_stop = context.download_stop}));
    scene.keypoints = request.keypoints;
    return scene;
  };
}

void Collection::look_ahead(const std::vector<size_t>& rows) {
  ahead_.assign(rows.begin(), rows.end());
}

void Collection::compute_all(bool on) {
  if (on == computing_all_) return;
  if (on) {
    computing_all_ = true;
    cursor_ = 0;
    computed_at_start_ = computed_;
    since_start_ = {};
    work_on();
  } else {
    stop_work();
  }
  emit progressed();
}

std::optional<double> Collection::seconds_left() const {
  constexpr size_t kEnoughToJudge = 3;
  const size_t done = computed_ - computed_at_start_;
  if (!computing_all_ || done < kEnoughToJudge) return std::nullopt;
  return since_start_.seconds() / done * (results_.size() - computed_);
}

void Collection::stop_work() {
  engines_.drop(EngineThread::Lane::background);
  ahead_.clear();
  working_on_.reset();
  computing_all_ = false;
}

std::optional<size_t> Collection::next_row() {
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
  while (cursor_ < results_.size() && results_[cursor_]) ++cursor_;
  if (cursor_ < results_.size()) return cursor_;
  computing_all_ = false;
  emit progressed();
  return std::nullopt;
}

void Collection::work_on() {
  if (working_on_) return;
  const std::optional<size_t> next = next_row();
  if (!next) return;
  const size_t row = *next;
  const auto finish = [this, row](const PairResult& result) {
    working_on_.reset();
    // What the session has recorded meanwhile is newer.
    if (!results_[row] || !results_[row]->ok) record(row, result);
    work_on();
  };
  const auto work = [finish, row, list = list_,
                     make = scene_maker(row)](const EngineThread::Context& context) -> Reply {
    return [finish, result = result_of(*make(context).comparison, *list, row)] { finish(result); };
  };
  const auto failed = [this, finish](const Failure& failure) {
    if (!failure.of_engine) return finish(failed_result(failure.message));
    if (computing_all_ && !session_.failure()) emit notices_.problem({failure.message});
    stop_work();
    emit progressed();
  };
  working_on_ = row;
  engines_.submit(EngineThread::Lane::background,
                  {subject_of(request_for(row).pair), work, failed});
}

}  // namespace ads
