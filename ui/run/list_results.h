#pragma once

#include <unordered_map>

#include "core/evaluate/evaluation.h"
#include "ui/jobs/file_watch.h"

namespace ads {

// A list's results under each method. One is shown only while its row's files are known to be those
// that it was made from; else it is held back, and returns if they do.
class ListResults {
 public:
  enum class Files { fine, unchecked, changed, missing };

  ListResults() = default;
  ListResults(size_t rows, QString method);

  const PairResults& shown() const { return shown_; }
  const QString& method() const { return method_; }
  void switch_to(const QString& method);

  // A result from before. `stamps` are those under which its files were last found.
  void restore(const QString& method, size_t row, PairResult result, const QString& stamps);
  // One that has just been made.
  void record(size_t row, const PairResult& result);
  // Under every method.
  void forget(size_t row);
  bool has_any(size_t row) const;
  bool has_any_made_here() const;  // Under the present method, and not from a table.

  Files files(size_t row) const;
  bool checked(size_t row) const { return rows_[row].checked; }
  // Until the row has been checked, this is only what is expected.
  const FileState& inputs(size_t row) const { return rows_[row].inputs; }
  void learn(size_t row, const FileState& now);

 private:
  struct Row {
    FileState inputs;
    bool checked = false;
    bool missing = false;
  };

  bool holds(size_t row, const PairResult& result) const;
  void settle(size_t row);

  QString method_;
  PairResults shown_;
  std::vector<Row> rows_;
  std::map<QString, std::unordered_map<size_t, PairResult>> held_{{method_, {}}};
};

// Gives a result the sentence and the first finding of a comparison that the user has edited.
void take_words(PairResult& result, const Comparison& comparison);

}  // namespace ads
