#include "ui/inspect/inspection.h"

#include <QDir>
#include <QSet>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/base/files.h"
#include "core/base/in_order.h"

namespace ads {
namespace {

FileStamps stamps_under(const QString& folder) {
  FileStamps stamps;
  for (const QString& name : images_under(folder))
    stamps[name] = stamp_of(QDir(folder).filePath(name));
  return stamps;
}

}  // namespace

Inspection::Inspection(EngineThread& engines, Session& session, Notices& notices)
    : engines_(engines), session_(session), notices_(notices) {
  connect(&session, &Session::engine_changed, this, [this] {
    if (is_open() && session_.method_for({}) != spec_.method) start_over();
  });
  connect(&session, &Session::reloaded, this, &Inspection::check_files);
  connect(&session, &Session::unreadable, this, &Inspection::check_files);
  connect(&session, &Session::edited, this, [this] { follows_worst_ &= !session_.modified(); });
  connect(&session, &Session::opened, this,
          [this] { session_.request().judged ? check_files() : leave_view(); });
}

void Inspection::set_good_folder(const QString& folder) {
  if (!QFileInfo(folder).isDir()) throw cannot_read(folder, "the good parts must be a folder");
  if (images_under(folder).isEmpty()) throw cannot_read(folder, "it holds no images of good parts");
  spec_.good_folder = QDir(folder).absolutePath();
  stopped_ = false;
  follows_worst_ = true;
  start_over();
}

void Inspection::set_false_alarms(double rate) {
  if (std::exchange(spec_.false_alarms, rate) != rate) start_over();
}

void Inspection::add_parts(const QStringList& paths) {
  const ImageFolder found = parts_at(paths);
  check_files();
  QSet<QString> known(waiting_.begin(), waiting_.end());
  for (const Part& part : parts_) known << part.judgement.image;
  const qsizetype before = waiting_.size();
  QString path;
  for (const QString& given : found.paths) {
    path = QFileInfo(given).absoluteFilePath();
    if (!known.contains(path)) waiting_ << path;
    known << path;
  }
  if (work_ && inspector_) work_->total += waiting_.size() - before;
  folder_warnings_ = found.warnings;
  follows_worst_ = found.paths.size() > 1;
  awaited_ = follows_worst_ ? QString() : path;
  follow_results();
  resume();
}

void Inspection::remove(size_t index) {
  const bool on_show = shown() == index;
  change_parts([&] { parts_.erase(parts_.begin() + index); });
  if (on_show && (parts_.empty() || !show(std::min(index, parts_.size() - 1))))
    session_.drop_verdict();
}

void Inspection::stop() {
  engines_.drop(EngineThread::Lane::inspection);
  work_.reset();
  stopped_ = true;
  emit progressed();
}

void Inspection::resume() {
  stopped_ = false;
  failure_.clear();
  work_on();
}

void Inspection::close() {
  stop();
  spec_.good_folder.clear();
  inspector_.reset();
  waiting_.clear();
  folder_warnings_.clear();
  failure_.clear();
  session_.drop_verdict();
  change_parts([this] { parts_.clear(); });
}

void Inspection::start_over() {
  engines_.drop(EngineThread::Lane::inspection);
  work_.reset();
  inspector_.reset();
  failure_.clear();
  spec_.method = session_.method_for({});
  if (const auto index = shown()) awaited_ = parts_[*index].judgement.image;
  session_.drop_verdict();
  for (const Part& part : parts_) waiting_ << part.judgement.image;
  change_parts([this] { parts_.clear(); });
  work_on();
}

void Inspection::check_files() {
  if (!inspector_) return;
  if (stamps_under(spec_.good_folder) != good_stamps_) return start_over();
  QSet<QString> changed;
  for (const Part& part : parts_) {
    if (stamp_of(part.judgement.image) != part.stamp) changed << part.judgement.image;
  }
  if (changed.isEmpty()) return;
  if (const auto index = shown(); index && changed.contains(parts_[*index].judgement.image)) {
    awaited_ = parts_[*index].judgement.image;
    session_.drop_verdict();
  }
  waiting_ += changed.values();
  if (work_) work_->total += changed.size();
  change_parts([&] {
    std::erase_if(parts_, [&](const Part& part) { return changed.contains(part.judgement.image); });
  });
  work_on();
}

void Inspection::change_parts(const std::function<void()>& edit) {
  emit about_to_change();
  edit();
  emit parts_changed();
  emit progressed();
}

void Inspection::work_on() {
  if (!work_ && !stopped_ && unfinished()) inspector_ ? judge_waiting() : learn();
  emit progressed();
}

void Inspection::submit(const std::function<Reply(const EngineThread::Context&)>& work) {
  const auto failed = [this](const Failure& failure) {
    failure_ = failure.message;
    stop();
  };
  engines_.submit(EngineThread::Lane::inspection, {{}, work, failed});
}

void Inspection::learn() {
  work_ = {"Reading the good parts"};
  submit([this, spec = spec_](const EngineThread::Context& context) -> Reply {
    const auto moved = [&](const QString& step, size_t done, size_t total) {
      context.post([this, now = Work{step, done, total}] {
        work_ = now;
        emit progressed();
      });
    };
    const FileStamps stamps = stamps_under(spec.good_folder);
    const auto learnt = std::make_shared<const Inspector>(context.engines(spec.method.engine), spec,
                                                          Progress{context.stop, moved});
    return [this, stamps, learnt] {
      inspector_ = learnt;
      good_stamps_ = stamps;
      work_.reset();
      work_on();
    };
  });
}

void Inspection::judge_waiting() {
  work_ = {"Inspecting", 0, static_cast<size_t>(waiting_.size())};
  since_start_ = {};
  // The job starts again after it has made way for the pair on show, and goes on from `next`.
  submit([this, inspector = inspector_, paths = waiting_,
          next = std::make_shared<qsizetype>(0)](const EngineThread::Context& context) -> Reply {
    const QStringList rest = paths.mid(*next);
    in_order(
        rest.size(), [&](size_t i) { return judge_part(*inspector, rest.at(i), context.stop); },
        [&](size_t, const Part& part) {
          ++*next;
          context.post([this, part] { take(part); });
        });
    return [this] {
      work_.reset();
      work_on();
    };
  });
}

void Inspection::take(const Part& part) {
  constexpr size_t kEnoughToJudge = 3;
  waiting_.removeOne(part.judgement.image);
  if (++work_->done >= kEnoughToJudge)
    work_->seconds_left = since_start_.seconds() / work_->done * waiting_.size();
  change_parts([&] {
    parts_.insert(std::ranges::upper_bound(parts_, part.judgement, is_worse, &Part::judgement),
                  part);
  });
  follow_results();
}

// What comes by itself never takes the place of the user's unsaved work.
void Inspection::follow_results() {
  if (session_.modified()) return;
  std::optional<size_t> wanted = index_of(awaited_);
  if (follows_worst_ && !wanted) {
    const auto worst =
        std::ranges::find_if(parts_, [](const Part& p) { return p.judgement.score.has_value(); });
    if (worst != parts_.end()) wanted = worst - parts_.begin();
  }
  if (!wanted || wanted == shown()) return;
  const bool follows = follows_worst_;
  show(*wanted);
  follows_worst_ = follows;
}

void Inspection::leave_view() {
  follows_worst_ = false;
  awaited_.clear();
}

bool Inspection::show(size_t index) {
  leave_view();
  const size_t good = inspector_->good_count();
  const QString against =
      good == 1 ? "Judged against one good part, which is the source."
                : QString("Judged against %1 good parts. The source is the most typical of them.")
                      .arg(good);
  bool opened = false;
  notices_.attempt(
      [&] { opened = session_.open(request_for(parts_.at(index), spec_.method, against)); });
  return opened;
}

std::optional<size_t> Inspection::shown() const {
  const std::optional<Judged>& judged = session_.latest_request().judged;
  return judged ? index_of(judged->part) : std::nullopt;
}

std::optional<size_t> Inspection::index_of(const QString& path) const {
  const auto found =
      std::ranges::find_if(parts_, [&](const Part& p) { return p.judgement.image == path; });
  return found == parts_.end() ? std::nullopt : std::optional<size_t>(found - parts_.begin());
}

QStringList Inspection::warnings() const {
  return (inspector_ ? inspector_->warnings() : QStringList()) + folder_warnings_;
}

}  // namespace ads
