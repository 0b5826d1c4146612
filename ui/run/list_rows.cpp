#include "ui/run/list_rows.h"

#include "core/run/results_csv.h"
#include "ui/run/list_columns.h"

namespace ads {

const StatusWords& describe(RowStatus status) {
  static const std::array<StatusWords, 11> kWords{{
      {"file missing", &Theme::error, "An image or a mask is not where the list says."},
      {"input changed", &Theme::warning,
       "An image or a mask has changed since this row was computed. Open the row, or use Compute "
       "all, for its new numbers."},
      {"checking", &Theme::muted,
       "Its files and the model are being compared with those of its numbers."},
      {""},
      {"failed", &Theme::error},
      {"outdated", &Theme::warning,
       "Its numbers are from another model, precision or release of ads."},
      {"unreliable", &Theme::warning},
      {"unreliable, corrected", &Theme::warning},
      {"corrected"},
      {"has a warning"},
      {"reliable", &Theme::muted},
  }};
  return kWords.at(static_cast<size_t>(status));
}

void ListRows::reset(PairList list, ResultsTable table, const QString& method,
                     const RowColumns& of_analysis) {
  list_ = std::make_shared<const PairList>(std::move(list));
  table_ = std::move(table);
  results_ = ListResults(list_->rows.size(), method);
  of_analysis_ = list_->is_analysed() ? of_analysis : RowColumns();
  columns_ = columns_of(*this, of_analysis);
  refilter({}, convention_);
}

const PairResult* ListRows::result(size_t row) const {
  const std::optional<PairResult>& shown = results_.shown()[row];
  return shown ? &*shown : nullptr;
}

RowStatus ListRows::status(size_t row) const {
  using enum RowStatus;
  const ListResults::Files files = results_.files(row);
  const PairResult* found = result(row);
  // A table's numbers stand without its images.
  if (files == ListResults::Files::missing && (!found || !found->ok)) return missing;
  if (files == ListResults::Files::changed) return changed;
  if (files == ListResults::Files::unchecked) return checking;
  if (!found) return not_computed;
  if (!found->ok) return failed;
  if (!found->from_table && !maker_) return checking;
  if (!found->from_table && !maker_->isEmpty() && found->made_by != *maker_) return outdated;
  if (found->corrected) return found->reliable ? corrected : corrected_unreliable;
  if (!found->reliable) return unreliable;
  return found->message.isEmpty() ? reliable : warning;
}

QString ListRows::status_text(size_t row) const {
  const RowStatus own = status(row);
  const bool missing = results_.files(row) == ListResults::Files::missing;
  const QString& text = describe(own).text;
  return missing && own != RowStatus::missing ? text + ", file missing" : text;
}

bool ListRows::mark_is_outdated(size_t row) const {
  const QString& then = work(row).marking.inputs;
  const QString& now = results_.inputs(row).checksum;
  return !then.isEmpty() && results_.checked(row) && !now.isEmpty() && now != then;
}

Mark ListRows::mark(size_t row) const {
  return mark_is_outdated(row) ? Mark::none : work(row).marking.mark;
}

QString ListRows::mark_text(size_t row) const {
  if (mark_is_outdated(row)) return QStringLiteral("outdated");
  return mark(row) == Mark::none ? QStringLiteral("unmarked") : mark_name(mark(row));
}

bool ListRows::to_compute(size_t row) const {
  // Every part needs its verdict, whatever the table shows.
  if (verdicts_[row] == RowFilter::Verdict::no && list_->kind != PairList::Kind::parts)
    return false;
  const PairResult* found = result(row);
  if (!found) return true;
  // A table has the numbers of one convention.
  return found->ok && (found->from_table ? convention_ != table_.convention
                                         : status(row) == RowStatus::outdated);
}

void ListRows::refilter(const QString& text, Convention convention) {
  filter_ = RowFilter(text, *this);
  convention_ = convention;
  verdicts_.resize(list_->rows.size());
  tally_ = {};
  for (size_t row = 0; row < verdicts_.size(); ++row) {
    verdicts_[row] = filter_.judge(row);
    count(row, 1);
  }
}

void ListRows::count(size_t row, int sign) {
  if (to_compute(row)) tally_.to_compute += sign;
  if (!kept(row)) return;
  tally_.kept += sign;
  if (result(row)) (status(row) == RowStatus::outdated ? tally_.outdated : tally_.computed) += sign;
  if (const Mark given = mark(row); given != Mark::none)
    (given == Mark::accepted ? tally_.accepted : tally_.rejected) += sign;
  if (results_.files(row) == ListResults::Files::changed) tally_.changed += sign;
}

void ListRows::change(size_t row, bool live, const std::function<void(ListResults&)>& edit) {
  count(row, -1);
  edit(results_);
  if (live) verdicts_[row] = filter_.judge(row);
  count(row, 1);
}

PairResults ListRows::kept_results() const {
  PairResults chosen(verdicts_.size());
  for (size_t row = 0; row < chosen.size(); ++row) {
    if (kept(row)) chosen[row] = results_.shown()[row];
  }
  return chosen;
}

QByteArray ListRows::csv(const std::vector<size_t>& rows, size_t& written) const {
  const auto reviewed = [this](size_t row) {
    return mark(row) != Mark::none || !work(row).notes.isEmpty();
  };
  const bool with_review = std::ranges::any_of(rows, reviewed);
  const auto own_cells = [&](const PairResult& of, std::optional<size_t> row) {
    OwnCells cells;
    for (const RowColumn& column : of_analysis_) {
      const auto cell = [&] {
        return column.number ? number_cell(column.number(*row)) : column.text(*row);
      };
      cells.emplace_back(column.name, row ? cell() : "");
    }
    for (qsizetype i = 0; i < table_.score_headings.size(); ++i)
      cells.emplace_back(table_.score_headings[i], of.table_scores.value(i));
    if (with_review)
      cells.insert(cells.end(), {{"review", row ? mark_name(mark(*row)) : ""},
                                 {"notes", row ? work(*row).notes : ""}});
    return cells;
  };
  const PairResult none = failed_result("It has not been computed.");
  QByteArray text = results_header(*list_, own_cells(none, {}));
  for (const size_t row : rows) {
    if (!result(row) && !reviewed(row) && of_analysis_.empty()) continue;
    PairResult found = result(row) ? *result(row) : none;
    if (status(row) == RowStatus::outdated)
      found.message = (describe(RowStatus::outdated).help + ' ' + found.message).trimmed();
    text += results_line(*list_, row, found, convention_, own_cells(found, row));
    ++written;
  }
  return text;
}

}  // namespace ads
