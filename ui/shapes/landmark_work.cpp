#include "ui/shapes/landmark_work.h"

#include "core/analysis/atlas/collection_files.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/analysis/atlas/tps_examples.h"
#include "core/base/files.h"
#include "core/run/row_files.h"

namespace ads {

LandmarkWork::LandmarkWork(ShapeStudy& study, EngineThread& engines, Notices& notices)
    : study_(study), engines_(engines), notices_(notices) {
  connect(&study, &ShapeStudy::changed, this, &LandmarkWork::follow_study);
}

void LandmarkWork::follow_study() {
  if (std::exchange(folder_, study_.folder()) != study_.folder()) unsaved_.clear();
  carried_.reset();
  history_.clear();
  activity_.clear();
  carrying_ = editable_ = false;
  if (unsaved_.isEmpty()) set_ = {};
  if (!study_.result()) return emit changed();
  try {
    if (unsaved_.isEmpty()) {
      stamp_ = stamps_of_files({landmark_set_path(folder_)});
      set_ = read_landmark_set(folder_);
      SpecimenIndex(study_.collection()).tie_to_content(set_);
    }
    editable_ = true;
    carry();
  } catch (const Error& error) {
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

void LandmarkWork::carry(IfFails if_fails) {
  engines_.drop(EngineThread::Lane::shapes);
  carrying_ = set_.count() > 0;
  activity_ = carrying_ ? "Carrying the landmarks…" : "";
  const auto end = [this](std::optional<PropagatedLandmarks> carried, const QString& failure) {
    carried_ = std::move(carried);
    carrying_ = false;
    activity_ = failure;
    emit changed();
    if (!carried_) return;
    const QStringList warnings = std::exchange(set_.warnings, {}) + carried_->warnings;
    // That the landmarks are not being saved matters more.
    if (!warnings.isEmpty() && unsaved_.isEmpty()) emit notices_.problem({warnings.join(' ')});
  };
  const auto work = [this, end, set = set_,
                     result = study_.result()](const EngineThread::Context& context) -> Reply {
    const ShapeCollection& collection = result->collection;
    const auto moved = [&](const QString& step, size_t done, size_t total) {
      context.post([this, text = QString("%1: %2 of %3").arg(step).arg(done).arg(total)] {
        activity_ = text;
        emit progressed();
      });
    };
    const auto engine = [&]() -> Engine& { return context.engines(collection.method.engine); };
    return [end, carried = propagate_landmarks(collection, set, engine, {context.stop, moved})] {
      end(carried, {});
    };
  };
  const auto failed = [this, end, if_fails](const Failure& failure) {
    if (if_fails == IfFails::keep) return end({}, failure.message);
    undo();
    emit notices_.problem({failure.message + " The landmarks stay as they were."});
  };
  if (carrying_) engines_.submit(EngineThread::Lane::shapes, {{}, work, failed});
  emit changed();
}

void LandmarkWork::remember(Step step) {
  constexpr size_t kMostSteps = 100;
  history_.push_back(std::move(step));
  if (history_.size() > kMostSteps) history_.pop_front();
}

void LandmarkWork::replace_set(LandmarkSet set, IfFails if_fails) {
  set_ = std::move(set);
  carried_.reset();
  save();
  carry(if_fails);
}

bool LandmarkWork::load_tps(const QString& path) {
  return notices_.attempt([&] {
    LandmarkSet set = with_tps_examples(set_, path, folder_);
    SpecimenIndex(study_.collection()).tie_to_content(set);
    set.warnings += scale_warnings(study_.collection(), set);
    remember({set_});
    // Only carrying shows whether the file's points suit their objects.
    replace_set(std::move(set), IfFails::undo);
  });
}

void LandmarkWork::use_example(size_t specimen, const std::vector<Point>& points) {
  const Specimen& on = study_.collection().specimens.at(specimen);
  remember({set_});
  replace_set({.examples = {{on.image, points, on.sha256}}, .labels = set_.labels});
}

LandmarkExample* LandmarkWork::example_on(size_t specimen) {
  const SpecimenIndex index(study_.collection());
  const auto found =
      std::ranges::find(set_.examples, specimen, [&](const LandmarkExample& example) {
        return index.find(example.image, example.sha256).value_or(SIZE_MAX);
      });
  return found == set_.examples.end() ? nullptr : &*found;
}

void LandmarkWork::correct(Spot spot, Point place) {
  const Specimen& on = study_.collection().specimens.at(spot.specimen);
  PlacedLandmark& landmark = carried_.value().by_specimen.at(spot.specimen).at(spot.index);
  // The others were carried from an example's point, so they follow it.
  LandmarkExample* example = example_on(spot.specimen);
  const bool leads = example != nullptr && place != landmark.place;
  remember({set_, spot, landmark});
  if (leads) {
    example->points[spot.index] = place;
    example->image = on.image;
  }
  set_.correct({on.image, on.sha256, spot.index, set_.count(), place});
  landmark = {place, 1, PlacedLandmark::Origin::corrected};
  save();
  if (leads || carrying_) return carry();
  emit changed();
}

std::optional<Spot> LandmarkWork::undo() {
  if (history_.empty()) return std::nullopt;
  Step step = std::move(history_.back());
  history_.pop_back();
  if (!step.spot || !carried_) {
    replace_set(std::move(step.set));
    return step.spot;
  }
  set_ = std::move(step.set);
  carried_->by_specimen[step.spot->specimen][step.spot->index] = step.landmark;
  save();
  if (carrying_ || example_on(step.spot->specimen) != nullptr) {
    carry();
  } else {
    emit changed();
  }
  return step.spot;
}

std::vector<Spot> LandmarkWork::doubtful() const {
  std::vector<Spot> spots;
  if (!carried_) return spots;
  for (const size_t i : study_.collection().members()) {
    for (size_t k = 0; k < set_.count(); ++k) {
      if (carried_->by_specimen[i][k].doubtful()) spots.push_back({i, k});
    }
  }
  return spots;
}

}  // namespace ads
