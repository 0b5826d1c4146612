#include "ui/shapes/landmark_work.h"

#include "core/analysis/atlas/specimen_index.h"
#include "core/analysis/atlas/tps_examples.h"
#include "core/base/files.h"
#include "ui/state/edit.h"

namespace ads {

LandmarkWork::LandmarkWork(Collection& collection, EngineJobs& engines, Notices& notices)
    : collection_(collection), engines_(engines), notices_(notices) {
  connect(&collection, &Collection::changed, this, &LandmarkWork::follow_collection);
  collection.landmark_columns = columns();
  history_.setUndoLimit(100);
}

RowColumns LandmarkWork::columns() const {
  const auto size = [this](size_t row) -> std::optional<double> {
    if (row >= scales_.size() || !collection_.shapes().specimens[row].reliable())
      return std::nullopt;
    if (!in_pixels_ && !scales_[row]) return std::nullopt;
    return collection_.shapes().specimens[row].size * scales_[row].value_or(1);
  };
  const auto size_text = [=, this](size_t row) -> QString {
    if (!size(row)) return "–";
    return in_pixels_ ? QString("%1 px").arg(qRound(*size(row)))
                      : QString::number(*size(row), 'g', 4);
  };
  const auto doubts = [this](size_t row) -> std::optional<double> {
    if (!propagated_ || !collection_.shapes().specimens[row].reliable()) return std::nullopt;
    return std::ranges::count_if(propagated_->by_specimen[row], &PlacedLandmark::doubtful);
  };
  return {{"size", "Size", "Twice the object’s RMS radius", size_text, size, "0000 px"},
          number_column("doubtful", "Doubtful landmarks", {}, 0, doubts)};
}

void LandmarkWork::follow_collection() {
  if (std::exchange(folder_, collection_.folder()) != collection_.folder()) unsaved_.clear();
  engines_.drop(EngineThread::Lane::landmarks);
  propagated_.reset();
  scales_.clear();
  history_.clear();
  activity_.clear();
  propagating_ = editable_ = false;
  if (unsaved_.isEmpty()) set_ = {};
  if (!collection_.result()) return emit changed();
  try {
    if (unsaved_.isEmpty()) {
      stamp_ = stamps_of_files({landmark_set_path(folder_)});
      set_ = read_landmark_set(folder_);
      SpecimenIndex(collection_.shapes()).tie_to_content(set_);
    }
    editable_ = true;
    propagate();
  } catch (const Error& error) {
    set_ = {};
    propagate();
    activity_ = message_of(error);
    emit changed();
  }
}

void LandmarkWork::save() {
  const QString path = landmark_set_path(folder_);
  try {
    if (const QString now = stamps_of_files({path}); !now.isEmpty() && now != stamp_)
      throw cannot_write(path, "another window or program has changed it");
    write_landmark_set(folder_, set_);
    stamp_ = stamps_of_files({path});
    unsaved_.clear();
  } catch (const Error& error) {
    unsaved_ = message_of(error);
    emit notices_.problem(
        {"The landmarks are not being saved, but an export has them. " + unsaved_});
  }
}

QString LandmarkWork::why_unsaved() {
  if (!unsaved_.isEmpty()) save();
  return unsaved_;
}

void LandmarkWork::propagate() {
  engines_.drop(EngineThread::Lane::landmarks);
  scales_ = scales_of(collection_.shapes(), set_);
  in_pixels_ = sizes_are_pixels(scales_);
  undo_if_it_fails_ = false;
  propagating_ = set_.count() > 0;
  activity_ = propagating_ ? "Carrying the landmarks…" : "";
  const auto end = [this](std::optional<PropagatedLandmarks> propagated, const QString& failure) {
    propagated_ = std::move(propagated);
    propagating_ = false;
    activity_ = failure;
    emit changed();
    if (!propagated_) return;
    const QStringList warnings = std::exchange(set_.warnings, {}) + propagated_->warnings;
    // That the landmarks are not being saved matters more.
    if (!warnings.isEmpty() && unsaved_.isEmpty()) emit notices_.problem({warnings.join(' ')});
  };
  const auto work = [end, set = set_,
                     result = collection_.result()](const Runner& runner) -> Reply {
    return std::bind_front(end, propagate_landmarks(runner, result->shapes, set), QString());
  };
  const auto failed = [this, end](const Failure& failure) {
    if (!undo_if_it_fails_) return end({}, failure.message);
    history_.undo();
    emit notices_.problem({failure.message + " The landmarks stay as they were."});
  };
  const auto moved = [this](const QString& step, size_t done, size_t total) {
    meter_.at(step, done, total);
    activity_ = meter_.text();
    emit progressed();
  };
  if (propagating_) engines_.submit(EngineThread::Lane::landmarks, {work, failed, moved});
  emit changed();
}

void LandmarkWork::edit(const QString& description, const State& after, bool moves_all) {
  State before{set_, after.spot};
  if (after.spot)
    before.landmark = propagated_.value().by_specimen[after.spot->specimen][after.spot->index];
  const auto undo = [=, this] {
    apply(before, moves_all);
    if (before.spot) emit undone(*before.spot);
  };
  history_.push(new Edit(description, [=, this] { apply(after, moves_all); }, undo));
}

void LandmarkWork::apply(const State& state, bool moves_all) {
  set_ = state.set;
  if (!state.spot) propagated_.reset();
  if (propagated_)
    propagated_->by_specimen[state.spot->specimen][state.spot->index] = state.landmark;
  save();
  if (moves_all || propagating_ || !propagated_) return propagate();
  emit changed();
}

bool LandmarkWork::load_tps(const QString& path) {
  return notices_.attempt([&] {
    LandmarkSet set = with_tps_examples(set_, path, folder_);
    SpecimenIndex(collection_.shapes()).tie_to_content(set);
    set.warnings += scale_warnings(collection_.shapes(), set);
    edit("loading landmarks", {set}, true);
    // Only propagating them shows whether the file's points suit their objects.
    undo_if_it_fails_ = true;
  });
}

void LandmarkWork::use_example(size_t specimen, const std::vector<Point>& points) {
  const Specimen& on = collection_.shapes().specimens.at(specimen);
  edit("placing landmarks", {{.examples = {{on.image, points, on.sha256}}, .labels = set_.labels}},
       true);
}

void LandmarkWork::correct(Spot spot, Point place) {
  const Specimen& on = collection_.shapes().specimens.at(spot.specimen);
  State after{set_, spot, {place, 1, PlacedLandmark::Origin::corrected}};
  after.set.correct({on.image, on.sha256, spot.index, set_.count(), place});
  // The others were propagated from an example's point, so they follow it.
  const SpecimenIndex index(collection_.shapes());
  const auto example =
      std::ranges::find(after.set.examples, spot.specimen, [&](const LandmarkExample& one) {
        return index.find(one.image, one.sha256).value_or(SIZE_MAX);
      });
  const bool leads = example != after.set.examples.end() &&
                     place != propagated_.value().by_specimen[spot.specimen][spot.index].place;
  if (leads) {
    example->points[spot.index] = place;
    example->image = on.image;
  }
  edit("correcting a landmark", after, leads);
}

std::vector<Spot> LandmarkWork::doubtful() const {
  std::vector<Spot> spots;
  if (!propagated_) return spots;
  for (const size_t i : collection_.shapes().members()) {
    for (size_t k = 0; k < set_.count(); ++k) {
      if (propagated_->by_specimen[i][k].doubtful()) spots.push_back({i, k});
    }
  }
  return spots;
}

}  // namespace ads
