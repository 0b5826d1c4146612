#pragma once

#include <functional>

#include <QString>

namespace ads {

class ListRows;

// Words and conditions, joined by `and`, `or` and `not`; docs/lists.md gives the rules.
class RowFilter {
 public:
  enum class Verdict { no, needs_result, yes };

  RowFilter() = default;
  // It reads the rows' columns for as long as it is used.
  RowFilter(const QString& text, const ListRows& rows);

  const QString& text() const { return text_; }
  bool empty() const { return !test_; }
  // Names a term that is not understood, and is left out; else empty.
  const QString& fault() const { return fault_; }
  Verdict judge(size_t row) const { return test_ ? test_(row) : Verdict::yes; }

 private:
  QString text_;
  QString fault_;
  std::function<Verdict(size_t row)> test_;
};

}  // namespace ads
