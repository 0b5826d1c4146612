#include "ui/jobs/pair_worker.h"

#include "core/pipeline/stage_keys.h"

namespace ads {
namespace {

bool holds_both(const LoadedPair& images) {
  return !images.source.image.empty() && !images.target.image.empty();
}

}  // namespace

PairWorker::PairWorker(Pipeline& pipeline, EngineJobs& engines)
    : pipeline_(pipeline), engines_(engines), watch_([this](size_t i) {
        const QString path = files_of({images_.source.spec, images_.target.spec}).at(i);
        return FileWatch::Group{i, [path] { return QStringList(path); }, {.stamps = stamps_.at(i)}};
      }) {
  connect(&watch_, &FileWatch::looked, this, &PairWorker::follow_files);
  constexpr int kPauseMilliseconds = 300;
  pause_in_painting_.setSingleShot(true);
  pause_in_painting_.setInterval(kPauseMilliseconds);
  connect(&pause_in_painting_, &QTimer::timeout, this, &PairWorker::ask_for_realignment);
  next_measurement_.setSingleShot(true);
  connect(&next_measurement_, &QTimer::timeout, this, [this] {
    advance();
    emit progressed();
  });
}

void PairWorker::read(const PairSpec& pair, bool afresh, std::function<void(Reading)> done,
                      std::function<void(const QString&)> failed) {
  const auto work = [&pipeline = pipeline_, pair, at_hand = afresh ? LoadedPair() : images_,
                     done = std::move(done)]() -> Reply {
    Reading reading;
    for (const QString& path : files_of(pair.images)) reading.stamps << stamps_of_files({path});
    reading.images = pipeline.load(pair, at_hand);
    reading.scene = scene_of(inputs_of(reading.images));
    const auto found = pipeline.known_alignment(pair, reading.images);
    if (const auto aligned = pipeline.known_realignment(pair, reading.images, found)) {
      reading.comparison = pipeline.measure(pair, reading.images, *aligned);
    }
    return [done, reading] { done(reading); };
  };
  reader_.start(work, std::move(failed));
}

QStringList PairWorker::show(const Reading& reading) {
  QStringList rewritten;
  bool same = true;
  for (const Side side : kSides) {
    const LoadedImage& before = images_[side];
    const LoadedImage& now = reading.images[side];
    same = same && before.spec == now.spec && before.sha256 == now.sha256 &&
           before.mask_sha256 == now.mask_sha256 && before.white == now.white;
    if (before.spec.same_image(now.spec) && before.sha256 != now.sha256) rewritten << now.spec.path;
    if (before.spec.mask.path == now.spec.mask.path && before.mask_sha256 != now.mask_sha256) {
      rewritten << now.spec.mask.path;
    }
  }
  if (same) {
    scene_.keypoints = reading.scene.keypoints;
  } else {
    abandon_work();
    images_ = reading.images;
    scene_ = reading.scene;
    unamended_.reset();
  }
  ++scene_revision_;
  stamps_ = new_stamps_ = reading.stamps;
  watch_.start(stamps_.size());
  return rewritten;
}

// A change counts once its writer pauses. A file that has gone leaves the pair as it is.
void PairWorker::follow_files(const std::vector<FileWatch::Group>& files) {
  const QStringList before = new_stamps_;
  for (const FileWatch::Group& file : files) {
    if (!file.now.stamps.isEmpty()) new_stamps_[file.index] = file.now.stamps;
  }
  if (new_stamps_ != before || new_stamps_ == stamps_) return;
  stamps_ = new_stamps_;
  emit files_changed();
}

void PairWorker::compute(const PairSpec& pair) {
  wanted_ = pair;
  advance();
  prepare_selection();
}

void PairWorker::advance() {
  if (!holds_both(images_)) return abandon_work();
  const std::shared_ptr<const Aligned> found = pipeline_.known_alignment(wanted_, images_);
  if (!found) return ask_engine();
  // Strokes show at once under the warp from before them, and the engine follows after a pause.
  const auto realigned = pipeline_.known_realignment(wanted_, images_, found);
  const std::shared_ptr<const Aligned> aligned = realigned ? realigned : found;
  // During a drag, each measurement is shown, and then starts the next.
  if (measuring() && aligned->key == aligned_->key) return;

  abandon_work();
  found_ = found;
  aligned_ = aligned;
  realigning_ = !realigned;
  if (realigning_) pause_in_painting_.start();
  if (auto known = pipeline_.known_comparison(wanted_, images_, *aligned)) {
    return show_result(std::move(known));
  }
  measure();
}

void PairWorker::ask_engine() {
  const QString key = alignment_key(images_, wanted_.method, wanted_.corrections);
  if (key == aligning_) return;  // Strokes and landmarks apply to its answer.
  abandon_work();
  show_result(nullptr);
  scene_.chosen = {};
  aligning_ = key;
  const auto work = [this, pair = wanted_,
                     images = images_](const EngineThread::Context& context) -> Reply {
    const auto pose_found = [&](const Affine& pose) {
      context.post([this, pose] {
        show_result(nullptr, pose);
        emit progressed();
      });
    };
    const auto objects_chosen = [&](const BySide<Mask>& masks) {
      context.post([this, masks] {
        scene_.chosen = masks;
        show_result(nullptr);
        emit progressed();
      });
    };
    const auto aligned = context.pipeline.align(
        pair, images, context.engines,
        {context.progress.stop, pose_found, objects_chosen, context.download_stop});
    return [this, aligned] {
      aligning_.clear();
      aligned_ = aligned;
      advance();
      emit progressed();
    };
  };
  engines_.submit(
      EngineThread::Lane::viewed,
      {work, [this](const Failure& failure) { fail(failure); }, {}, subject_of(wanted_)});
}

void PairWorker::ask_for_realignment() {
  const auto work = [this, pair = wanted_, images = images_,
                     found = found_](const EngineThread::Context& context) -> Reply {
    return [this, realigned = context.pipeline.realign(pair, images, found, context.engines,
                                                       {context.progress.stop})] {
      advance();
      emit progressed();
    };
  };
  engines_.submit(
      EngineThread::Lane::viewed,
      {work, [this](const Failure& failure) { fail(failure); }, {}, subject_of(wanted_)});
}

void PairWorker::want_selection(bool wanted) {
  selection_wanted_ = wanted;
  prepare_selection();
}

void PairWorker::prepare_selection() {
  const bool wanted = selection_wanted_ && holds_both(images_);
  const QString key = wanted ? alignment_key(images_, {wanted_.method.engine}, {}) : QString();
  if (std::exchange(prepared_, key) == key) return;
  // Posted, since no call may emit a signal.
  QTimer::singleShot(0, this, [this] { set_readiness({}); });
  if (!wanted) return engines_.drop(EngineThread::Lane::selection);

  const auto work = [this, engine = wanted_.method.engine,
                     images = images_](const EngineThread::Context& context) -> Reply {
    for (const Side side : kSides) {
      const auto encoding = [&](double share) {
        context.post([this, all = (static_cast<int>(side) + share) / 2] { set_readiness(all); });
      };
      context.engines(engine).prepare_selection(
          images[side].image, {context.progress.stop, context.download_stop, encoding});
    }
    return [this] { set_readiness({}); };
  };
  // A prompt would meet the same failure, and report it.
  engines_.submit(EngineThread::Lane::selection,
                  {work, [this](const Failure&) { set_readiness({}); }, {}, subject_of(wanted_)});
}

void PairWorker::set_readiness(std::optional<double> share) {
  if (std::exchange(readiness_, share) != share) emit readiness_changed();
}

void PairWorker::measure() {
  const auto work = [this, &pipeline = pipeline_, pair = wanted_, images = images_,
                     aligned = aligned_]() -> Reply {
    return [this, used = pair.corrections, result = pipeline.measure(pair, images, *aligned)] {
      show_result(result);
      // Measuring takes every core, so it waits until this result has been painted.
      if (used != wanted_.corrections) next_measurement_.start(1);
      emit progressed();
    };
  };
  measurer_.start(work, [this](const QString& message) { fail({message}); });
}

std::optional<PairWorker::Finished> PairWorker::finish(const PairSpec& pair) const {
  const auto found = failure_ ? nullptr : pipeline_.known_alignment(pair, images_);
  const auto aligned = pipeline_.known_realignment(pair, images_, found);
  if (!aligned) return std::nullopt;
  const auto comparison = pipeline_.measure(pair, images_, *aligned);
  return Finished{
      {.sha256 = {images_.source.sha256, images_.target.sha256},
       .method = pair.method,
       .corrections = pair.corrections,
       .found = found->found,
       .shown = comparison->alignment,
       .realigned = aligned->has_strokes ? std::optional(aligned->found) : std::nullopt},
      comparison->measures};
}

void PairWorker::show_result(std::shared_ptr<const Comparison> comparison,
                             const std::optional<Affine>& rough_pose) {
  unamended_ = comparison;
  scene_.comparison = comparison && amend ? amend(std::move(comparison)) : std::move(comparison);
  scene_.rough_source_from_target = rough_pose;
  ++scene_revision_;
}

void PairWorker::abandon_work() {
  engines_.drop(EngineThread::Lane::viewed);
  measurer_.abandon();
  next_measurement_.stop();
  pause_in_painting_.stop();
  realigning_ = false;
  aligning_.clear();
  failure_.reset();
}

void PairWorker::fail(const Failure& failure) {
  abandon_work();
  failure_ = failure;
  show_result(nullptr);
  emit progressed();
}

}  // namespace ads
