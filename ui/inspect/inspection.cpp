#include "ui/inspect/inspection.h"

#include <QApplication>
#include <QDir>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/figure/inspection_report.h"
#include "ui/run/list_columns.h"

namespace ads {
namespace {

// None if the folder has gone.
QStringList good_files_in(const QString& folder) {
  return QFileInfo(folder).isDir() ? scan_for_images(folder).whole_paths(folder) : QStringList();
}

}  // namespace

Inspection::Inspection(Run& run, Session& session)
    : run_(run), session_(session), watch_([this](size_t) -> std::optional<FileWatch::Group> {
        if (!is_open() || !inspector_ || saved_) return std::nullopt;
        return {{0, std::bind_front(good_files_in, spec_.good_folder), {.stamps = good_stamps_}}};
      }) {
  connect(&watch_, &FileWatch::looked, this, [this](const std::vector<FileWatch::Group>& good) {
    // A dialog may be about the rows as they are. The next round comes back to it.
    if (QApplication::activeModalWidget()) return;
    if (is_open() && good[0].before.stamps == good_stamps_ && good[0].now.stamps != good_stamps_)
      open();
  });
  connect(&session, &Session::engine_changed, this, [this] {
    if (is_open() && !saved_ && session_.method_for({}) != spec_.method) open();
  });
  connect(&session, &Session::opened, this, [this] {
    if (!is_open()) return;
    const std::optional<size_t> row = session_.request().row;
    const QString part = row ? run_.list().rows[*row].target : QString();
    if (std::exchange(shown_, part) != part) stop_following();
    show_verdict();
  });
  connect(&run, &Run::progressed, this, &Inspection::show_verdict);
  connect(&run, &Run::progressed, this, &Inspection::show_worst, Qt::QueuedConnection);
}

void Inspection::set_good_folder(const QString& folder) {
  if (!QFileInfo(folder).isDir()) throw cannot_read(folder, "the good parts must be a folder");
  if (good_files_in(folder).isEmpty())
    throw cannot_read(folder, "it holds no images of good parts");
  // A limit by hand suits only the good parts that it was chosen for.
  if (open({QDir(folder).absolutePath()}, nullptr)) limit_.by_hand.reset();
  follows_worst_ = true;
}

void Inspection::open_reference(const QString& path) {
  const auto saved = std::make_shared<const Inspector>(QFileInfo(path).absoluteFilePath());
  if (open({}, saved)) limit_ = saved->limit_choice();
  follows_worst_ = true;
}

void Inspection::set_regions(const Regions& regions) {
  open({spec_.good_folder, {}, regions}, nullptr);
}

QStringList Inspection::input_files() const {
  return parts_ + good_files_in(spec_.good_folder);
}

void Inspection::add_parts(const QStringList& paths) {
  const ImageFolder found = parts_at(paths);
  for (const QString& path : found.paths) parts_ << QFileInfo(path).absoluteFilePath();
  if (found.paths.size() == 1) shown_ = parts_.back();
  parts_.removeDuplicates();
  folder_warnings_ = found.warnings;
  follows_worst_ = found.paths.size() > 1 || !inspector_;
  list_parts();
}

void Inspection::set_limit(const LimitChoice& limit) {
  limit_ = limit;
  list_parts();
}

void Inspection::remove(size_t row) {
  parts_.remove(static_cast<qsizetype>(row));
  shown_ = parts_.value(std::min<qsizetype>(static_cast<qsizetype>(row), parts_.size() - 1));
  list_parts();
}

bool Inspection::open(InspectionSpec spec, std::shared_ptr<const Inspector> saved) {
  const QString from = saved ? saved->origin() : spec.good_folder;
  if (from.isEmpty() || !run_.open(one_against_many(PairList::Kind::parts, {}, from, {})))
    return false;
  inspector_.reset();
  spec_ = std::move(spec);
  spec_.method = session_.method_for({});
  saved_ = std::move(saved);
  emit changed();
  run_.start(
      [this, given = spec_, file = saved_](const Runner& runner, const Run::RowTask&) -> Reply {
        // First, so that a change in between is found by the next look.
        const QString stamps = stamps_of_files(good_files_in(given.good_folder));
        const auto learnt = file ? file : std::make_shared<const Inspector>(runner, given);
        learnt->check_engine(runner.engines(learnt->method().engine).info());
        return [this, stamps, learnt] {
          inspector_ = learnt;
          good_stamps_ = stamps;
          watch_.start(1);
          list_parts();
        };
      });
  return true;
}

void Inspection::close() {
  if (is_open() && !run_.open({})) return;
  spec_ = {};
  saved_.reset();
  inspector_.reset();
  parts_.clear();
  shown_.clear();
  emit changed();
}

void Inspection::list_parts() {
  emit changed();
  if (!inspector_ || !is_open()) return;
  const auto limited = std::make_shared<Inspector>(*inspector_);
  limited->set_limit(limit_);
  limited->set_most_findings(spec_.method.findings);
  inspector_ = limited;
  run_.open(inspector_->list_of(parts_), analysis());
  judgements_.assign(parts_.size(), {});
  if (parts_.contains(shown_)) run_.show_unasked(parts_.indexOf(shown_));
  run_.compute_all(true);
}

RunAnalysis Inspection::analysis() {
  const auto cell = [this](auto read) {
    return [this, read](size_t row) {
      using Value = std::decay_t<std::invoke_result_t<decltype(read), const Judgement&>>;
      return judgement(row) ? std::invoke(read, *judgement(row)) : Value();
    };
  };
  const auto colour = [this](size_t row) {
    return judgement(row) ? verdict_colour(judgement(row)->verdict) : &Theme::muted;
  };
  const auto before = [this](size_t a, size_t b) { return is_worse(*judgement(b), *judgement(a)); };
  const auto verdict = cell([](const Judgement& of) { return verdict_name(of.verdict); });
  const auto around_finding = [](const Judgement& of) {
    if (of.findings.empty()) return cv::Rect2d();
    const cv::Rect2d box = of.findings[0].box;
    const double margin = std::max({box.width, box.height, 24.0}) / 2;
    return box + cv::Size2d(2 * margin, 2 * margin) - Point(margin, margin);
  };
  return {.columns = {name_column(run_.rows()),
                      {.name = "verdict",
                       .heading = "Verdict",
                       .text = verdict,
                       .of_result = true,
                       .searched = true,
                       .colour = colour,
                       .before = before},
                      {.name = "score",
                       .heading = "Score",
                       .help = "1 is the limit",
                       .text = cell(score_text),
                       .number = cell(&Judgement::score),
                       .of_result = true,
                       .colour = colour,
                       .before = before},
                      {.name = "reason",
                       .heading = "Reason",
                       .text = cell(&Judgement::reason),
                       .widest = QString(28, 'x'),
                       .of_result = true,
                       .searched = true}},
          .sorted_by = "score",
          .about = QString("Against %1 in “%2”, with %3")
                       .arg(QString::number(inspector_->good_count()),
                            QFileInfo(origin()).fileName(), limit_text(*inspector_)),
          .cautions = folder_warnings_ + inspector_->warnings(),
          .assess = [this, inspector = inspector_, parts = parts_](const Runner& runner,
                                                                   size_t row) -> Reply {
            return [this, row, made = inspector->judge(runner, parts.at(row))] {
              judgements_[row] = made;
            };
          },
          .close_up = cell(around_finding),
          .details = cell(verdict_sentence),
          .tally =
              [this] {
                std::vector<Verdict> verdicts;
                for (size_t row = 0; row < run_.list().rows.size(); ++row) {
                  if (judgement(row)) verdicts.push_back(judgement(row)->verdict);
                }
                return tally_text(verdicts, run_.list().rows.size()).chopped(1);
              }};
}

const Judgement* Inspection::judgement(size_t row) const {
  return run_.rows().result(row) ? &judgements_.at(row) : nullptr;
}

std::vector<Judgement> Inspection::judgements() const {
  std::vector<Judgement> all;
  for (size_t row = 0; is_open() && row < run_.list().rows.size(); ++row) {
    if (judgement(row)) all.push_back(*judgement(row));
  }
  std::ranges::stable_sort(all, is_worse);
  return all;
}

void Inspection::check_files() {
  run_.check_inputs();
  if (inspector_ && !saved_ && stamps_of_files(good_files_in(spec_.good_folder)) != good_stamps_)
    open();
}

void Inspection::show_verdict() {
  const std::optional<size_t> row = session_.request().row;
  if (!is_open() || !row || !inspector_) return;
  const size_t good = inspector_->good_count();
  const QString basis =
      good == 1 ? "Judged against one good part, which is the source."
                : QString("Judged against %1 good parts. The source is the most typical of them.")
                      .arg(good);
  const Judgement* made = judgement(*row);
  session_.set_verdict(made ? Judged{verdict_sentence(*made), basis, made->findings}
                            : Judged{"Judging…", basis, {}});
}

void Inspection::show_worst() {
  if (!follows_worst_ || !is_open() || run_.list().rows.empty()) return;
  const bool at_work = session_.request().row && session_.history().index() > 0;
  if (at_work || QApplication::activeModalWidget()) return stop_following();
  follows_worst_ = run_.computing_all();
  const Judgement* worst = nullptr;
  for (size_t row = 0; row < run_.list().rows.size(); ++row) {
    const Judgement* one = judgement(row);
    if (one && one->score && (!worst || is_worse(*one, *worst))) worst = one;
  }
  if (!worst || worst->image == shown_) return;
  shown_ = worst->image;
  run_.show_unasked(parts_.indexOf(shown_));
}

}  // namespace ads
