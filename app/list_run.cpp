#include "app/list_run.h"

#include "app/commands.h"
#include "app/console.h"

namespace ads {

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

void FileWarnings::tell_of(size_t row, const Comparison& comparison) {
  constexpr qsizetype kMost = 10;
  for (const QString& warning : comparison.inputs.warnings) {
    if (told_.size() > kMost || told_.contains(warning)) continue;
    told_ << warning;
    tell(told_.size() > kMost ? "More files have warnings. They are in each result's message."
                              : QString("Row %1: ").arg(row + 1) + warning);
  }
}

ListRunner::ListRunner(const CommandLine& line, const PairList& list, PairOfRow pair_of_row,
                       LoadedPair at_hand)
    : list_(list),
      pair_of_row_(std::move(pair_of_row)),
      at_hand_(std::move(at_hand)),
      method_(line.method()),
      engine_(engine_on_console(line)) {}

PairResult ListRunner::run(size_t row, const std::function<void(const Comparison&)>& keep) {
  std::shared_ptr<const Comparison> comparison;
  try {
    PairSpec pair = pair_of_row_ ? pair_of_row_(row) : pair_of(list_, row);
    pair.method = method_;
    pair.method.quality = list_.rows[row].quality.value_or(method_.quality);
    comparison = pipeline_.run(pair, pipeline_.load(pair, at_hand_), only(*engine_));
  } catch (const std::exception& error) {
    tell(QString("Row %1: ").arg(row + 1) + message_of(error));
    return failed_result(message_of(error));
  }
  warnings_.tell_of(row, *comparison);
  if (keep) keep(*comparison);
  return result_of(*comparison, list_, row);
}

PairResults ListRunner::run_all() {
  PairResults results(list_.rows.size());
  ProgressBar bar("Comparing", std::ssize(results));
  for (size_t row = 0; row < results.size(); ++row) {
    bar.show(static_cast<qint64>(row));
    results[row] = run(row);
  }
  return results;
}

int list_status(size_t failed, size_t total) {
  if (failed == 0) return kDone;
  tell(QString("%1 of %2 pairs could not be compared.").arg(failed).arg(total));
  return kFailed;
}

size_t count_failed(const PairResults& results) {
  return std::ranges::count_if(results, [](const auto& result) { return !result->ok; });
}

}  // namespace ads
