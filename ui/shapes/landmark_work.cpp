#include "ui/shapes/landmark_work.h"

#include "core/analysis/atlas/imported_examples.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/base/files.h"
#include "ui/state/edit.h"

namespace ads {

LandmarkWork::LandmarkWork(Collection& collection, EngineJobs& engines, Notices& notices)
    : collection_(collection), engines_(engines), notices_(notices) {
  connect(&collection, &Collection::changed, this, &LandmarkWork::follow_collection);
  collection.landmark_columns = columns();
  collection.marks_of = [this](const QString& folder) -> LandmarkSet {
    if (folder == folder_ && !unsaved_.isEmpty()) return set_;
    try {
      return read_landmark_set(folder);
    } catch (const Error&) {
      return {};  // The landmarks' tab will say why.
    }
  };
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
  space_.reset();
  links_.reset();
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

void LandmarkWork::take(std::optional<PropagatedLandmarks> propagated, const QString& failure) {
  const QStringList told = propagated_ ? propagated_->warnings : QStringList();
  propagated_ = std::move(propagated);
  if (propagated_) links_ = propagated_->links;
  propagating_ = false;
  activity_ = failure;
  emit changed();
  if (!propagated_) return;
  QStringList warnings = std::exchange(set_.warnings, {});
  if (propagated_->warnings != told) warnings += propagated_->warnings;
  // That the landmarks are not being saved matters more.
  if (!warnings.isEmpty() && unsaved_.isEmpty()) emit notices_.problem({warnings.join(' ')});
}

void LandmarkWork::propagate(bool may_choose) {
  engines_.drop(EngineThread::Lane::landmarks);
  scales_ = scales_of(collection_.shapes(), set_);
  in_pixels_ = sizes_are_pixels(scales_);
  undo_if_it_fails_ = false;
  may_choose = may_choose && !collection_.has_template();
  propagating_ = set_.count() > 0 || may_choose;
  // After a correction the others move a little, and the review goes on meanwhile.
  activity_ = propagating_ && !propagated_ ? "Carrying the landmarks…" : "";
  const auto work = [this, may_choose, set = set_, links = links_,
                     result = collection_.result()](const Runner& runner) -> Reply {
    const ShapeCollection& shapes = result->shapes;
    if (QStringList warnings; may_choose) {
      const auto region = region_meant(runner, {shapes.folder, shapes.method}, set, warnings);
      if ((region ? region->checksum() : QString()) != result->region)
        return [this] { collection_.renew(); };
    }
    if (set.count() == 0) return [this] { take({}, {}); };
    const PropagatedLandmarks propagated = propagate_landmarks(runner, shapes, set, links);
    std::shared_ptr<const LandmarkSpace> space;
    if (const LandmarkShapes own = landmark_shapes(shapes, propagated); !own.members.empty())
      space = std::make_shared<const LandmarkSpace>(own, in_landmark_space(shapes, own));
    return [this, propagated, space] {
      space_ = space;
      take(propagated, {});
    };
  };
  const auto failed = [this](const Failure& failure) {
    space_.reset();
    if (!undo_if_it_fails_) return take({}, failure.message);
    history_.undo();
    emit notices_.problem({failure.message + " The landmarks stay as they were."});
  };
  const auto moved = [this](const QString& step, size_t done, size_t total) {
    if (propagated_) return;
    meter_.at(step, done, total);
    activity_ = meter_.text();
    emit progressed();
  };
  if (propagating_) engines_.submit(EngineThread::Lane::landmarks, {work, failed, moved});
  emit changed();
}

void LandmarkWork::edit(const QString& description, const State& after) {
  State before{set_, after.spot, {}, after.only_confirms};
  if (after.spot)
    before.landmark = propagated_.value().by_specimen[after.spot->specimen][after.spot->index];
  const auto undo = [=, this] {
    apply(before);
    if (before.spot) emit undone(*before.spot);
  };
  history_.push(new Edit(description, [=, this] { apply(after); }, undo));
}

void LandmarkWork::apply(const State& state) {
  set_ = state.set;
  const bool anew = !state.spot && !state.only_confirms;
  if (anew) {
    propagated_.reset();
    space_.reset();
  }
  if (propagated_ && state.spot)
    propagated_->by_specimen[state.spot->specimen][state.spot->index] = state.landmark;
  save();
  propagate(anew);
}

bool LandmarkWork::load_file(const QString& path) {
  return notices_.attempt([&] {
    LandmarkSet set = with_imported_examples(set_, path, folder_);
    SpecimenIndex(collection_.shapes()).tie_to_content(set);
    set.warnings += scale_warnings(collection_.shapes(), set);
    edit("loading landmarks", {set});
    // Only propagating them shows whether the file's points suit their objects.
    undo_if_it_fails_ = true;
  });
}

void LandmarkWork::use_example(size_t specimen, const std::vector<Point>& points) {
  const Specimen& on = collection_.shapes().specimens.at(specimen);
  edit("placing landmarks", {{.examples = {{on.image, points, on.sha256}},
                              .labels = set_.labels,
                              .object = set_.object}});
}

void LandmarkWork::correct(Spot spot, Point place) {
  const Specimen& on = collection_.shapes().specimens.at(spot.specimen);
  State after{set_, spot, {place, 1, PlacedLandmark::Origin::corrected}};
  after.set.correct({on.image, on.sha256, spot.index, set_.count(), place});
  // An example itself changes too, since it shows which landmark each number is.
  const SpecimenIndex index(collection_.shapes());
  const auto example =
      std::ranges::find(after.set.examples, spot.specimen, [&](const LandmarkExample& one) {
        return index.find(one.image, one.sha256).value_or(SIZE_MAX);
      });
  if (example != after.set.examples.end() &&
      place != propagated_.value().by_specimen[spot.specimen][spot.index].place) {
    example->points[spot.index] = place;
    example->image = on.image;
  }
  edit("correcting a landmark", after);
}

void LandmarkWork::confirm_all(size_t specimen) {
  const Specimen& on = collection_.shapes().specimens.at(specimen);
  State after{.set = set_, .only_confirms = true};
  for (size_t k = 0; const PlacedLandmark& one : propagated_.value().by_specimen[specimen])
    after.set.correct({on.image, on.sha256, k++, set_.count(), one.place});
  edit("confirming landmarks", after);
}

void LandmarkWork::choose_object(size_t specimen, std::optional<Point> at) {
  const Specimen& on = collection_.shapes().specimens.at(specimen);
  State after{set_};
  after.set.object.reset();
  if (at) after.set.object = {on.image, on.sha256, {.clicks = {{*at}}}};
  edit("choosing the object", after);
  undo_if_it_fails_ = true;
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
