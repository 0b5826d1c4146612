#pragma once

#include "core/run/results_table.h"
#include "ui/run/list_results.h"
#include "ui/run/list_review.h"
#include "ui/run/row_column.h"
#include "ui/run/row_filter.h"

namespace ads {

// How a row stands, most urgent first.
enum class RowStatus {
  missing,
  changed,
  checking,
  not_computed,
  failed,
  outdated,
  unreliable,
  corrected_unreliable,
  corrected,
  warning,
  reliable
};

struct StatusWords {
  QString text;  // A word or two; empty for a row that has not been computed.
  RowColumn::Colour colour = &Theme::ink;
  QString help = {};
};
const StatusWords& describe(RowStatus status);

// What is known of each row of the open list, and which of them the filter keeps. It starts no work
// and has no signals; Run does both.
class ListRows {
 public:
  // Of the rows that the filter keeps, but for `to_compute`, which counts those that it may keep.
  struct Tally {
    qsizetype kept = 0;
    qsizetype computed = 0;
    qsizetype to_compute = 0;
    qsizetype accepted = 0;
    qsizetype rejected = 0;
    qsizetype changed = 0;
    qsizetype outdated = 0;
  };

  explicit ListRows(const ListReview& review) : review_(review) {}
  Q_DISABLE_COPY_MOVE(ListRows)

  // `table` has the results that came with the list.
  void reset(PairList list, ResultsTable table, const QString& method,
             const RowColumns& of_analysis);

  const std::shared_ptr<const PairList>& list() const { return list_; }
  const ResultsTable& table() const { return table_; }
  const ListResults& results() const { return results_; }
  const RowColumns& columns() const { return columns_; }
  const PairResult* result(size_t row) const;
  RowStatus status(size_t row) const;
  QString status_text(size_t row) const;

  // The maker_key() of a result that is made now: none until that is known, and empty if none can
  // be made. After a change, refilter.
  const std::optional<QString>& maker() const { return maker_; }
  void set_maker(std::optional<QString> maker) { maker_ = std::move(maker); }

  // A mark that was given to other files than the row has now counts as none.
  Mark mark(size_t row) const;
  bool mark_is_outdated(size_t row) const;
  QString mark_text(size_t row) const;
  const RowWork& work(size_t row) const { return review_.work(row); }

  // A row stays kept, or left out, until refilter(), or a change that is made `live`.
  const RowFilter& filter() const { return filter_; }
  bool kept(size_t row) const { return verdicts_[row] == RowFilter::Verdict::yes; }
  bool to_compute(size_t row) const;
  const Tally& tally() const { return tally_; }
  Convention convention() const { return convention_; }
  void refilter(const QString& text, Convention convention);

  // Every change to a row's results or work goes through here. After one to all of them, refilter.
  void change(size_t row, bool live, const std::function<void(ListResults&)>& edit);
  ListResults& change_all() { return results_; }

  // The results, with none for the rows that the filter leaves out.
  PairResults kept_results() const;
  // Those of `rows` that have a result, a mark, notes or an analysis's cells, in the columns of
  // `ads batch`.
  QByteArray csv(const std::vector<size_t>& rows, size_t& written) const;

 private:
  void count(size_t row, int sign);

  const ListReview& review_;
  std::shared_ptr<const PairList> list_ = std::make_shared<PairList>();
  ResultsTable table_;
  ListResults results_;
  RowColumns columns_;
  RowColumns of_analysis_;  // Those that an export has too.
  std::optional<QString> maker_;
  RowFilter filter_;
  Convention convention_ = Convention::object;
  std::vector<RowFilter::Verdict> verdicts_;
  Tally tally_;
};

}  // namespace ads
