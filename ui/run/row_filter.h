#pragma once

#include <functional>

#include <QString>

namespace ads {

class ListRows;

// Words and conditions, all of which a row must meet; docs/lists.md gives the rules.
class RowFilter {
 public:
  enum class Verdict { no, needs_result, yes };

  RowFilter() = default;
  // It reads the rows' columns for as long as it is used.
  RowFilter(const QString& text, const ListRows& rows);

  const QString& text() const { return text_; }
  bool empty() const { return terms_.empty(); }
  // Names a condition that makes no sense, and is left out; else empty.
  const QString& fault() const { return fault_; }
  Verdict judge(size_t row) const;

 private:
  QString text_;
  QString fault_;
  std::vector<std::function<Verdict(size_t row)>> terms_;
};

}  // namespace ads
