#include "ui/jobs/pair_worker.h"

#include "core/pipeline/stage_keys.h"

namespace ads {
namespace {

FileStamps stamps_of(const BySide<ImageSpec>& images) {
  FileStamps stamps;
  const auto add = [&](const QString& path) { stamps[path] = stamp_of(path); };
  for (const Side side : kSides) {
    if (images[side].on_disk()) add(images[side].path);
  }
  if (images.source.mask.names_file()) add(images.source.mask.path);
  return stamps;
}

bool holds_both(const LoadedPair& images) {
  return !images.source.image.empty() && !images.target.image.empty();
}

}  // namespace

PairWorker::PairWorker(Pipeline& pipeline, EngineThread& engines)
    : pipeline_(pipeline), engines_(engines) {
  connect(&watch_, &FileWatch::changed, this, &PairWorker::files_changed);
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
    Reading reading{.stamps = stamps_of(pair.images)};
    reading.images = pipeline.load(pair, at_hand);
    reading.scene = scene_of(inputs_of(reading.images));
    if (const auto aligned = pipeline.known_alignment(pair, reading.images)) {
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
           before.mask_sha256 == now.mask_sha256;
    if (before.spec.same_image(now.spec) && before.sha256 != now.sha256) rewritten << now.spec.path;
    if (before.spec.mask.path == now.spec.mask.path && before.mask_sha256 != now.mask_sha256) {
      rewritten << now.spec.mask.path;
    }
  }
  watch_.watch(reading.stamps);
  if (same) {
    scene_.keypoints = reading.scene.keypoints;
  } else {
    abandon_work();
    images_ = reading.images;
    scene_ = reading.scene;
  }
  ++scene_revision_;
  return rewritten;
}

void PairWorker::compute(const PairSpec& pair) {
  wanted_ = pair;
  advance();
}

void PairWorker::advance() {
  if (!holds_both(images_)) return abandon_work();
  const std::shared_ptr<const Aligned> aligned = pipeline_.known_alignment(wanted_, images_);
  if (!aligned) return ask_engine();
  // During a drag, each measurement is shown, and then starts the next.
  if (measuring() && aligned->key == aligned_->key) return;

  abandon_work();
  aligned_ = aligned;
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
  aligning_ = key;
  const auto work = [this, &pipeline = pipeline_, pair = wanted_,
                     images = images_](const EngineThread::Context& context) -> Reply {
    const auto pose_found = [&](const Affine& pose) {
      context.post([this, pose] {
        show_result(nullptr, pose);
        emit progressed();
      });
    };
    const auto aligned = pipeline.align(pair, images, context.engines, {context.stop, pose_found});
    return [this, aligned] {
      aligning_.clear();
      aligned_ = aligned;
      advance();
      emit progressed();
    };
  };
  engines_.submit(EngineThread::Lane::viewed,
                  {subject_of(wanted_), work, [this](const Failure& failure) { fail(failure); }});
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
  const auto aligned = failure_ ? nullptr : pipeline_.known_alignment(pair, images_);
  if (!aligned) return std::nullopt;
  const auto comparison = pipeline_.measure(pair, images_, *aligned);
  return Finished{{.sha256 = {images_.source.sha256, images_.target.sha256},
                   .method = pair.method,
                   .corrections = pair.corrections,
                   .found = aligned->found,
                   .shown = comparison->alignment},
                  comparison->measures};
}

void PairWorker::show_result(std::shared_ptr<const Comparison> comparison,
                             const std::optional<Affine>& rough_pose) {
  scene_.comparison = std::move(comparison);
  scene_.rough_source_from_target = rough_pose;
  ++scene_revision_;
}

void PairWorker::abandon_work() {
  engines_.drop(EngineThread::Lane::viewed);
  measurer_.abandon();
  next_measurement_.stop();
  aligning_.clear();
  failure_.reset();
}

void PairWorker::fail(const Failure& failure) {
  aligning_.clear();
  failure_ = failure;
  show_result(nullptr);
  emit progressed();
}

}  // namespace ads
