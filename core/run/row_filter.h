#pragma once

#include "core/run/pair_result.h"

namespace ads {

// What there is to know of a row.
struct RowFacts {
  const PairList& list;
  size_t row;
  const PairResult* result;  // Null until it is computed.
  Convention convention;
  QString status;
  QString mark;
  QString notes;
};

// PCK in percent, or IoU, as the list's truth allows.
std::optional<double> truth_score(const PairResult& result, const PairList& list);

// Of one of the list's own columns; see decimal_mark_of().
char decimal_mark_in(const PairList& list, int column);

// Words and conditions, all of which a row must meet; docs/lists.md gives the rules.
class RowFilter {
 public:
  enum class Verdict { no, needs_result, yes };

  RowFilter() = default;
  // `score_headings` are those of PairResult::table_scores.
  RowFilter(const QString& text, const PairList& list, const QStringList& score_headings = {});

  const QString& text() const { return text_; }
  bool empty() const { return terms_.empty(); }
  // Names a condition that makes no sense, and is left out; else empty.
  const QString& fault() const { return fault_; }

  Verdict judge(const RowFacts& facts) const;

 private:
  using Term = std::function<Verdict(const RowFacts&)>;

  QString text_;
  QString fault_;
  std::vector<Term> terms_;
};

}  // namespace ads
