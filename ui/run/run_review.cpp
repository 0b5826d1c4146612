// What a Run keeps in its review and restores from it, and how it follows its files.
#include <QTimer>

#include "core/base/files.h"
#include "core/document/annotation_json.h"
#include "core/pipeline/stage_keys.h"
#include "core/run/results_csv.h"
#include "ui/run/run.h"

namespace ads {
namespace {

QString name_of_method(const QString& engine, PoseModel pose, const White& white,
                       const Assumptions& assumptions) {
  const QString name = (engine + ' ' + pose_name(pose) + ' ' + assumptions.text()).trimmed();
  return white.value == 0 ? name : name + " white " + QString::number(white.value, 'g', 10);
}

// Whether a table's numbers rest on corrections or a mask that `here` was made without.
bool rests_on_more(const PairResult& in_table, const PairResult& here) {
  const auto lacks = [](MaskOrigin then, MaskOrigin now) {
    return then == MaskOrigin::file && now != MaskOrigin::file;
  };
  return (in_table.corrected && !here.corrected) || lacks(in_table.mask_origin, here.mask_origin) ||
         lacks(in_table.target_mask_origin, here.target_mask_origin);
}

// Ends the `inputs` of corrections that were made against a template.
QString template_mark(const PairList& list) {
  return list.is_analysed() ? ' ' + list.common_source->sha256.left(12) : QString();
}

bool differs_in_numbers(const PairResult& a, const PairResult& b) {
  return !b.ok || b.from_table || a.made_by != b.made_by || a.inputs != b.inputs ||
         a.confidence != b.confidence || a.message != b.message || a.summary != b.summary ||
         a.finding != b.finding || std::ranges::any_of(kMeasures, [&](Measure measure) {
           return value_of(a.measures.object, measure) != value_of(b.measures.object, measure);
         });
}

}  // namespace

bool Run::may_close() const {
  return std::ranges::all_of(guards_,
                             [](const auto& guard) { return !guard.first || guard.second(); });
}

bool Run::open(PairList list, RunAnalysis analysis) {
  const bool renewed =
      list.is_analysed() && list.kind == this->list().kind && list.origin == this->list().origin;
  ResultsTable table = take_results(list);
  if (!renewed && !may_close()) return false;
  // An analysis that was still open would start again under the table's method.
  if (!table.results.empty() && is_open()) replace({}, {}, {}, false);
  replace(std::move(list), std::move(table), std::move(analysis), renewed);
  return true;
}

void Run::replace(PairList list, ResultsTable table, RunAnalysis analysis, bool renewed) {
  const std::vector<PairRow>& before = this->list().rows;
  const bool same_columns = renewed && !before.empty() && !list.rows.empty() &&
                            analysis.columns.size() == analysis_.columns.size();
  for (const size_t row : unsaved_rows()) unsaved_[before[row].target] = review_.work(row);
  if (!renewed) unsaved_.clear();
  session_.leave_list();
  plan_ = {};
  failure_.clear();
  stop_work();
  follow_table(table);
  emit about_to_reset();

  const QString filter = same_columns ? rows_.filter().text() : QString();
  Review review = review_.open(list.rows.empty() ? QString() : review_path(list), list);
  to_tell_ = list.warnings + review.warnings;
  for (size_t row = 0; !unsaved_.isEmpty() && row < list.rows.size(); ++row) {
    if (unsaved_.contains(list.rows[row].target))
      review_.change(row, unsaved_.take(list.rows[row].target));
  }
  analysis_ = std::move(analysis);
  rows_.reset(std::move(list), std::move(table), method_name(), analysis_.columns);
  place_ = review.place;
  list_view_ = review.view;
  restore(review);
  learn_maker();
  rows_.refilter(filter, view_.options().convention);
  emit replaced();
  emit reset(!same_columns);
  follow_review();
  first_check_ = !this->list().rows.empty();
  watch_.start(this->list().rows.size());
}

// Only the engine can say what would make a result now, and it is loaded for that only if there are
// results to doubt.
void Run::learn_maker() {
  engines_.drop(EngineThread::Lane::maker);
  rows_.set_maker(QString());
  if (!rows_.results().has_any_made_here()) return;
  rows_.set_maker(std::nullopt);
  const auto work = [this, method = session_.method_for({})](const Runner& runner) -> Reply {
    return std::bind_front(&Run::set_maker, this, runner.made_by(method));
  };
  engines_.submit(EngineThread::Lane::maker, {work, [this](const Failure&) { set_maker({}); }});
}

void Run::set_maker(const QString& maker) {
  if (rows_.maker() == maker) return;
  const bool awaited = !rows_.maker() || rows_.results().has_any_made_here();
  rows_.set_maker(maker);
  if (!awaited) return;
  refresh();
  work_on_all();
}

void Run::follow_table(const ResultsTable& table) {
  const auto first = std::ranges::find_if(table.results, [](const auto& row) { return row->ok; });
  if (first == table.results.end()) return;
  if (engine_names().contains((*first)->engine)) session_.set_engine((*first)->engine);
  session_.set_pose((*first)->pose);
  session_.set_assumptions((*first)->assumptions);
  view_.change([&](ViewOptions& options) { options.convention = table.convention; });
}

void Run::restore(Review& review) {
  ListResults& all = rows_.change_all();
  const PairResults& table = rows_.table().results;
  bool unverifiable = false;
  for (size_t row = 0; row < table.size(); ++row) {
    const PairResult& result = *table[row];
    if (review_.work(row).choices) continue;
    const bool named = result.ok && engine_names().contains(result.engine);
    all.restore(named ? name_of_method(result.engine, result.pose, session_.method_for({}).white,
                                       result.assumptions)
                      : method_name(),
                row, result, review.stamps.value(result.inputs));
    unverifiable |= result.ok && result.inputs.isEmpty();
  }
  if (unverifiable) {
    to_tell_
        << "This table has no checksums of its images, so a change to one since the run cannot "
           "be noticed. A row is computed again when you open it.";
  }
  for (auto& [row, method, choices, result] : review.results) {
    const Method asked{method.section(' ', 0, 0), session_.method_for(request_for(row)).quality};
    if (choices != choices_checksum(row) || result.quality != asked.quality_given()) continue;
    if (row < table.size() && !review_.work(row).choices && table[row]->engine == result.engine &&
        table[row]->inputs == result.inputs) {
      result.table_scores = table[row]->table_scores;
    }
    const QString stamps = review.stamps.value(result.inputs);
    all.restore(method, row, std::move(result), stamps);
  }
  const PairList& opened = list();
  const QFileInfo origin(opened.origin);
  const bool elsewhere = opened.folders.source.isEmpty() && origin.isFile() &&
                         QFileInfo(opened.root) != QFileInfo(origin.path());
  if (elsewhere && opened.images_found())
    review_.keep([&](ReviewFile& file) { file.put_root(opened.root); });
}

QString Run::method_name() const {
  return name_of_method(session_.engine(), session_.request().pair.method.pose,
                        session_.method_for({}).white, session_.assumptions());
}

PairRequest Run::request_for(size_t row) const {
  const PairRow& pair = list().rows.at(row);
  const RowWork& work = review_.work(row);
  PairRequest request{.pair = pair_of(list(), row), .quality = pair.quality, .notes = work.notes};
  request.row = row;
  request.annotations = work.annotations;
  request.finding_edits = work.finding_edits;
  if (list().truth == Truth::keypoints) {
    request.keypoints = paired_keypoints(pair.source_points, pair.target_points);
  }
  if (const std::optional<RowChoices>& choices = work.choices) {
    request.pair.corrections = choices->corrections;
    if (choices->quality) request.quality = choices->quality;
    for (const Side side : kSides) {
      if (!choices->masks[side].isEmpty()) request.pair.images[side].mask = {choices->masks[side]};
    }
    // What was marked on another template means nothing on this one.
    if (!choices->inputs.endsWith(template_mark(list()))) {
      Corrections& corrections = request.pair.corrections;
      corrections.prompts.source = {};
      corrections.landmarks.clear();
      std::erase_if(corrections.strokes,
                    [](const auto& stroke) { return stroke.side == Side::source; });
      request.pair.images.source = list().common_source->spec;
    }
  }
  request.unsaved = work != RowWork();
  return request;
}

QString Run::choices_checksum(size_t row) const {
  const PairRow& pair = list().rows[row];
  QByteArray bytes = QByteArray::number(list().mask_label.value_or(-1));
  if (const std::optional<RowChoices>& choices = review_.work(row).choices) {
    bytes += correction_key("reviewed", choices->corrections).toLatin1();
    for (const Side side : kSides) bytes += prompt_bytes(choices->corrections.prompts[side]);
  }
  // What only figures leave out does not change the row's sentence.
  FindingEdits edits = review_.work(row).finding_edits;
  for (FindingEdit& edit : edits) edit.in_figures = true;
  std::erase_if(edits, std::mem_fn(&FindingEdit::is_blank));
  bytes += truth_bytes(pair) + edits_checksum(edits).toLatin1();
  if (list().white.value > 0) bytes += QByteArray::number(list().white.value);
  // A run that has written the table again outranks what was computed here before it.
  if (row < rows_.table().results.size()) {
    const PairResult& in_table = *rows_.table().results[row];
    for (const Measure measure : {Measure::d, Measure::a})
      bytes += number_cell(value_of(in_table, rows_.table().convention, measure)).toLatin1();
  }
  return sha256(bytes).left(12);
}

void Run::follow_review() {
  session_.set_rows_are_saved(review_.failure().isEmpty());
  emit progressed();
  if (review_.failure().isEmpty()) return;
  tell_later("Your work on this list is not being saved. " + review_.failure());
}

// The window clears its notice for each new pair, so this waits for the pair that is coming.
void Run::tell_later(const QString& text) {
  if (!text.isEmpty()) to_tell_ << text;
  if (!current()) return;
  QTimer::singleShot(0, this, [this] {
    if (to_tell_.isEmpty() || session_.opening()) return;
    emit notices_.problem({std::exchange(to_tell_, {}).join('\n')});
  });
}

void Run::keep_edits() {
  const PairRequest& shown = session_.request();
  if (!shown.row || !session_.has_pair()) return;
  const size_t row = *shown.row;
  const PairRequest before = request_for(row);
  const Corrections& corrections = shown.pair.corrections;
  const bool differs = before.pair.images != shown.pair.images || before.quality != shown.quality ||
                       before.pair.corrections.fitted_to(corrections.sizes) != corrections;
  RowWork work = review_.work(row);
  work.notes = shown.notes;
  work.annotations = shown.annotations;
  const bool reworded =
      std::exchange(work.finding_edits, shown.finding_edits) != shown.finding_edits;
  if (differs) {
    const PairSpec listed = pair_of(list(), row);
    RowChoices choices{corrections};
    if (shown.quality != list().rows[row].quality) choices.quality = shown.quality;
    for (const Side side : kSides) {
      const MaskSpec& mask = shown.pair.images[side].mask;
      if (mask != listed.images[side].mask)
        choices.masks[side] = QFileInfo(mask.path).absoluteFilePath();
    }
    const bool as_listed = choices == RowChoices{listed.corrections.fitted_to(corrections.sizes)};
    choices.inputs =
        checksum_of_files(row_files(list(), shown.pair.images)) + template_mark(list());
    work.choices = as_listed ? std::nullopt : std::optional(choices);
  }
  if (work != review_.work(row)) change(row, [&](ListResults&) { review_.change(row, work); });
  if (differs) return forget(row);
  const PairResult* known = rows_.result(row);
  if (!reworded || !known || known->from_table) return;
  if (!session_.has_result()) return forget(row);
  PairResult result = *known;
  take_words(result, *session_.scene().comparison);
  // Those under other methods have the old words.
  change(row, [row](ListResults& all) { all.forget(row); });
  keep_result(row, result);
}

void Run::annotate(size_t row, const Scene& scene) {
  RowWork work = review_.work(row);
  work.annotations = scene.annotations;
  work.finding_edits = scene.finding_edits;
  if (work != review_.work(row)) change(row, [&](ListResults&) { review_.change(row, work); });
}

void Run::keep_view(const ListView& view) {
  if (std::exchange(list_view_, view) != view)
    review_.keep([&](ReviewFile& file) { file.put_view(view); });
}

void Run::mark(const std::vector<size_t>& rows, Mark mark) {
  if (rows.empty()) return;
  for (const size_t row : rows) {
    RowWork work = review_.work(row);
    const bool known = mark != Mark::none && rows_.results().checked(row);
    work.marking = {mark, known ? rows_.results().inputs(row).checksum : QString()};
    rows_.change(row, computing_all_, [&](ListResults&) { review_.change(row, work); });
  }
  const auto [first, last] = std::ranges::minmax(rows);
  emit rows_changed(first, last);
  emit progressed();
}

void Run::keep_result(size_t row, PairResult result) {
  const PairResult* known = rows_.result(row);
  if (known && !differs_in_numbers(result, *known)) return;
  if (known && !review_.work(row).choices &&
      (known->inputs.isEmpty() || known->inputs == result.inputs)) {
    if (known->from_table && rests_on_more(*known, result)) {
      if (row != session_.request().row) return;
      return tell_later(
          "This row’s numbers in the table come from corrections or a mask that the "
          "table does not hold. The pair is shown without them.");
    }
    result.table_scores = known->table_scores;
  }
  change(row, [&](ListResults& all) { all.record(row, result); });
  // The numbers of parts and specimens rest on all the others, and come back from the store.
  if (list().is_analysed() || result.inputs.isEmpty()) return;
  review_.keep([&](ReviewFile& file) {
    file.put_result({row, method_name(), choices_checksum(row), result});
  });
}

std::optional<FileWatch::Group> Run::to_check(size_t row) const {
  const RowWork& work = review_.work(row);
  if (!rows_.results().has_any(row) && work.marking.mark == Mark::none) return std::nullopt;
  const FileState& before = rows_.results().inputs(row);
  if (work.choices) {
    return {
        {row, [files = row_files(list(), request_for(row).pair.images)] { return files; }, before}};
  }
  return {{row, [list = rows_.list(), row] { return row_files(*list, pair_of(*list, row).images); },
           before}};
}

void Run::take_inputs(const std::vector<FileWatch::Group>& rows) {
  std::vector<size_t> changed;
  for (const FileWatch::Group& seen : rows) {
    const size_t row = seen.index;
    // A result that has come meanwhile is newer.
    if (rows_.results().inputs(row) != seen.before) continue;
    RowWork work = review_.work(row);
    const bool unsigned_mark = work.marking.mark != Mark::none && work.marking.inputs.isEmpty();
    const bool missing = seen.now.stamps.isEmpty();
    const bool as_before = rows_.results().checked(row) && seen.now == seen.before &&
                           missing == (rows_.status(row) == RowStatus::missing);
    if (as_before && (!unsigned_mark || missing)) continue;
    if (seen.now.checksum != seen.before.checksum && rows_.results().checked(row)) {
      const QStringList files = row_files(list(), request_for(row).pair.images);
      if (!seen.before.checksum.isEmpty()) emit files_changed(files);
    }
    if (unsigned_mark) work.marking.inputs = seen.now.checksum;
    rows_.change(row, computing_all_, [&](ListResults& all) {
      all.learn(row, seen.now);
      review_.change(row, work);
    });
    if (!missing && seen.now != seen.before)
      review_.keep([&](ReviewFile& file) { file.put_stamps(seen.now.checksum, seen.now.stamps); });
    if (rows_.to_compute(row)) cursor_ = std::min(cursor_, row);
    // A verdict is not left to wait for the user.
    if (analysis_.assess && rows_.to_compute(row)) forget(row);
    changed.push_back(row);
  }
  if (changed.empty()) return;
  work_on_next_row();
  emit rows_changed(changed.front(), changed.back());
  emit progressed();
}

void Run::end_check() {
  if (!std::exchange(first_check_, false)) return;
  // What has been restored takes its place in the table.
  if (rows_.tally().computed > 0 || !rows_.filter().empty()) refresh();
  work_on_all();
}

void Run::check_inputs() {
  std::vector<FileWatch::Group> seen;
  for (size_t row = 0; row < list().rows.size(); ++row) {
    if (!rows_.kept(row) || !rows_.result(row)) continue;
    FileWatch::Group& one = seen.emplace_back(*to_check(row));
    one.now = state_of(one.files(), one.before);
  }
  take_inputs(seen);
}

}  // namespace ads
