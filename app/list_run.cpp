#include "app/list_run.h"

#include "app/commands.h"
#include "app/console.h"
#include "core/base/in_order.h"
#include "core/run/memory_permit.h"

namespace ads {
namespace {

QString row_label(size_t row) {
  return QString("Row %1: ").arg(row + 1);
}

// Passes on what rows' files left open: each warning once, and only the first few.
class FileWarnings {
 public:
  void tell_of(size_t row, const QStringList& warnings) {
    constexpr qsizetype kMost = 10;
    for (const QString& warning : warnings) {
      if (told_.size() > kMost || told_.contains(warning)) continue;
      told_ << warning;
      tell(told_.size() > kMost ? "More files have warnings. They are in each result's message."
                                : row_label(row) + warning);
    }
  }

 private:
  QStringList told_;
};

}  // namespace

void add_root_option(CommandLine& line) {
  line.add("root", "DIR", "Find the list's images here, not beside the list");
  line.add("split", "test|val|trn",
           "Take this split of a published set (default: the first of these)");
  line.add_mask_label_option();
}

PairList open_list(const QString& path, const CommandLine& line) {
  PairList list = open_pair_list(path, line.text("root"), line.text("split"));
  list.mask_label = line.mask_label(list.has_masks());
  if (!list.images_found()) {
    tell(QString("The list's images, such as “%1”, are not under “%2”. Give their folder with "
                 "--root.")
             .arg(list.rows[0].source, list.root));
  }
  return list;
}

void run_rows(const std::vector<size_t>& rows, const std::function<RowOutcome(size_t row)>& compare,
              const std::function<void(size_t row, const RowOutcome&)>& take,
              const std::stop_token& enough) {
  FileWarnings warnings;
  ProgressBar bar("Comparing", std::ssize(rows));
  bar.show(0);
  in_order_on_one_core_each(
      rows.size(),
      [&](size_t i) { return enough.stop_requested() ? RowOutcome() : compare(rows[i]); },
      [&](size_t i, const RowOutcome& outcome) {
        if (enough.stop_requested()) return;
        if (!outcome.result.ok) tell(row_label(rows[i]) + outcome.result.message);
        warnings.tell_of(rows[i], outcome.file_warnings);
        take(rows[i], outcome);
        bar.show(static_cast<qint64>(i) + 1);
      });
}

RowOutcome compare_row(const PairList& list, size_t row, const PairSpec& pair,
                       const ComparisonOf& compare,
                       const std::function<void(const Comparison&)>& keep,
                       const LoadedPair& at_hand) {
  QStringList unread;
  for (const Side side : kSides) {
    if (at_hand[side].image.empty()) unread << pair.images[side].path;
  }
  const MemoryPermit permit(unread);
  std::shared_ptr<const Comparison> comparison;
  try {
    comparison = compare(Pipeline().load(pair, at_hand));
  } catch (const std::exception& error) {
    return {failed_result(message_of(error))};
  }
  if (keep) keep(*comparison);
  return {result_of(*comparison, list, row), comparison->inputs.warnings};
}

int list_status(size_t failed, size_t total) {
  if (failed == 0) return kDone;
  tell(QString("%1 of %2 pairs could not be compared.").arg(failed).arg(total));
  return kFailed;
}

}  // namespace ads
