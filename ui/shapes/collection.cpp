#include "ui/shapes/collection.h"

#include <QDir>

#include "core/base/duration.h"
#include "core/base/files.h"
#include "core/formats/image_folder.h"
#include "core/run/row_files.h"

namespace ads {
namespace {

// Changes when an image comes, goes or is rewritten. An export's own picture does not count.
QString stamps_of_folder(const QString& folder) {
  QString all;
  for (const QString& image : images_under(folder)) {
    const QString path = QDir(folder).filePath(image);
    if (!is_exported_mean(path)) all += image + stamps_of_files({path});
  }
  return sha256(all.toUtf8());
}

}  // namespace

ShapeStudy::ShapeStudy(EngineThread& engines, Session& session, Notices& notices)
    : engines_(engines), session_(session), notices_(notices) {}

QString ShapeStudy::name() const {
  return QFileInfo(folder_).fileName();
}

void ShapeStudy::open(const QString& folder) {
  folder_ = as_stored(QDir::cleanPath(QDir(folder).absolutePath()));
  start();
}

void ShapeStudy::enter(State state, const QString& activity) {
  engines_.drop(EngineThread::Lane::shapes);
  checker_.abandon();
  averager_.abandon();
  if (state != State::ready) result_.reset();
  shown_mean_ = {};
  state_ = state;
  activity_ = activity;
  step_.clear();
  share_done_ = 0;
  outdated_ = false;
  emit changed();
  emit progressed();
}

void ShapeStudy::start() {
  method_ = session_.method_for({});
  enter(State::working, "Starting…");
  const CollectionSpec spec{folder_, method_};
  const auto work = [this, spec](const EngineThread::Context& context) -> Reply {
    const Progress progress{context.stop, [&](const QString& step, size_t done, size_t total) {
                              context.post([=, this] { follow(step, done, total); });
                            }};
    // First, so that a change in between is found by the next check.
    const QString stamps = stamps_of_folder(spec.folder);
    ShapeCollection made = make_collection(context.engines(spec.method.engine), spec, progress);
    MeanObject mean = mean_object(made);
    VariationMaps maps = variation_maps(made, progress);
    const auto result =
        std::make_shared<const StudiedFolder>(std::move(made), std::move(mean), std::move(maps));
    return [this, stamps, result] {
      stamps_ = stamps;
      result_ = result;
      current_ = std::ranges::max(collection().members(), {}, [this](size_t i) {
        return collection().specimens[i].shape_distance;
      });
      enter(State::ready);
      if (!collection().warnings.isEmpty())
        emit notices_.problem({collection().warnings.join(' ')});
    };
  };
  engines_.submit(EngineThread::Lane::shapes,
                  {{}, work, [this](const Failure& why) { enter(State::stopped, why.message); }});
}

void ShapeStudy::follow(const QString& step, size_t done, size_t total) {
  constexpr double kSecondsToJudge = 2;
  if (std::exchange(step_, step) != step || done <= 1) in_step_ = {};
  share_done_ = double(done) / double(std::max<size_t>(total, 1));
  activity_ = QString("%1: %2 of %3").arg(step).arg(done).arg(total);
  if (const double spent = in_step_.seconds(); spent > kSecondsToJudge && done < total)
    activity_ += " · " + time_left_text(spent / double(done - 1) * double(total - done));
  emit progressed();
}

void ShapeStudy::cancel() {
  engines_.cancel_download();
  enter(State::stopped, "Cancelled. The images that were aligned need not be aligned again.");
}

void ShapeStudy::close() {
  folder_.clear();
  enter(State::closed);
}

void ShapeStudy::check() {
  if (state_ == State::closed) return;
  if (!method_.aligns_as(session_.method_for({}))) return start();
  if (state_ != State::ready || checker_.busy()) return;
  const auto found = [this](bool changed) {
    if (std::exchange(outdated_, changed) != changed) emit progressed();
  };
  checker_.start(
      [found, folder = folder_, then = stamps_]() -> Reply {
        return [found, changed = stamps_of_folder(folder) != then] { found(changed); };
      },
      [found](const QString&) { found(true); });
}

void ShapeStudy::select(size_t specimen) {
  if (std::exchange(current_, specimen) != specimen) emit selected();
}

bool ShapeStudy::owns_pair() const {
  return result_ && !shown_mean_.isNull() && std::ranges::any_of(kSides, [this](Side side) {
           return session_.latest_images()[side].picture.cacheKey() == shown_mean_.cacheKey();
         });
}

bool ShapeStudy::show_pair(PairSpec pair) {
  pair.method.pose = session_.pose();
  const QImage mean = pair.images.source.picture;
  if (!session_.open({.pair = std::move(pair), .keeps_method = true})) return false;
  shown_mean_ = mean;
  return true;
}

void ShapeStudy::show_specimen(size_t specimen) {
  averager_.abandon();
  if (show_pair(specimen_against(collection(), result_->mean, specimen))) current_ = specimen;
  emit selected();
}

void ShapeStudy::show_means(const BySide<QString>& groups) {
  averager_.start(
      [this, groups, result = result_]() -> Reply {
        return [this, pair = mean_against_mean(result->collection, groups)] { show_pair(pair); };
      },
      [this](const QString& message) { emit notices_.problem({message}); });
}

}  // namespace ads
