#include "ui/run/list_results.h"

#include "core/measure/summary.h"

namespace ads {

ListResults::ListResults(size_t rows, QString method)
    : method_(std::move(method)), shown_(rows), rows_(rows) {}

void ListResults::switch_to(const QString& method) {
  auto& before = held_[method_];
  method_ = method;
  held_.try_emplace(method);
  for (size_t row = 0; row < shown_.size(); ++row) {
    if (shown_[row]) before.insert_or_assign(row, *std::exchange(shown_[row], std::nullopt));
    settle(row);
  }
}

void ListResults::restore(const QString& method, size_t row, PairResult result,
                          const QString& stamps) {
  if (!stamps.isEmpty()) rows_[row].inputs = {result.inputs, stamps};
  if (method == method_) shown_[row].reset();
  held_[method].insert_or_assign(row, std::move(result));
  settle(row);
}

void ListResults::record(size_t row, const PairResult& result) {
  Row& state = rows_[row];
  auto& held = held_[method_];
  if (result.ok) {
    held.erase(row);
    if (state.inputs.checksum != result.inputs) state.inputs = {result.inputs};
    state.checked = true;
    state.missing = false;
  } else if (shown_[row] && shown_[row]->ok) {
    held.insert_or_assign(row, *shown_[row]);
  }
  shown_[row] = result;
}

void ListResults::forget(size_t row) {
  shown_[row].reset();
  for (auto& [method, results] : held_) results.erase(row);
}

bool ListResults::has_any(size_t row) const {
  return shown_[row] ||
         std::ranges::any_of(held_, [row](const auto& of) { return of.second.contains(row); });
}

bool ListResults::has_any_made_here() const {
  return std::ranges::any_of(shown_, [](const auto& row) { return row && !row->from_table; }) ||
         std::ranges::any_of(held_.at(method_),
                             [](const auto& row) { return !row.second.from_table; });
}

ListResults::Files ListResults::files(size_t row) const {
  if (rows_[row].missing) return Files::missing;
  if (shown_[row] || !held_.at(method_).contains(row)) return Files::fine;
  return rows_[row].checked ? Files::changed : Files::unchecked;
}

void ListResults::learn(size_t row, const FileState& now) {
  Row& state = rows_[row];
  const bool missing = now.stamps.isEmpty();
  std::optional<PairResult>& shown = shown_[row];
  // Whatever was wrong with the files may have been put right.
  const bool renewed =
      state.checked && (missing != state.missing || now.checksum != state.inputs.checksum);
  if (shown && !shown->ok && renewed) shown.reset();
  // A table without checksums is taken to be of the files as they are first seen.
  if (shown && shown->ok && shown->inputs.isEmpty() && !missing) shown->inputs = now.checksum;
  state = {now, true, missing};
  settle(row);
}

bool ListResults::holds(size_t row, const PairResult& result) const {
  const Row& state = rows_[row];
  if (result.inputs.isEmpty()) return true;
  if (!state.checked) return false;
  const QString& last_seen = state.inputs.checksum;
  // A table from another machine is worth reading without its images.
  if (state.missing)
    return result.from_table && (last_seen.isEmpty() || last_seen == result.inputs);
  return last_seen == result.inputs;
}

void ListResults::settle(size_t row) {
  auto& held = held_[method_];
  std::optional<PairResult>& shown = shown_[row];
  if (shown && !holds(row, *shown)) held.insert_or_assign(row, *std::exchange(shown, std::nullopt));
  const auto waiting = held.find(row);
  if (!shown && waiting != held.end() && holds(row, waiting->second))
    shown = std::move(held.extract(waiting).mapped());
}

void take_words(PairResult& result, const Comparison& comparison) {
  result.summary = summary(comparison);
  result.finding = comparison.findings.empty() ? QString() : comparison.findings.front().text;
}

}  // namespace ads
