#include "ui/run/search_run.h"

#include <QFileInfo>

namespace ads {
namespace {

RunAnalysis ranking(const ListRows& rows, Difference by) {
  RowColumn column = number_column(
      "distance", "Distance", "The difference that the search is by", 4, [&rows, by](size_t row) {
        const PairResult* result = rows.result(row);
        return result && result->ok ? distance(result->measures[rows.convention()], by)
                                    : std::nullopt;
      });
  column.of_result = true;
  column.before = [&rows, by](size_t a, size_t b) {
    return ranks_before(*rows.result(a), *rows.result(b), by, rows.convention());
  };
  return {{column}, column.name, Qt::AscendingOrder};
}

}  // namespace

void start_search(Run& run, const PairList& list, const SearchOptions& options,
                  const Method& method) {
  PairList unread = list;
  unread.rows.clear();
  if (!run.open(unread)) return;
  run.start([=, &run](const Runner& runner, const Run::RowTask&) -> Reply {
    PairList loaded = list;
    load_query(runner, loaded, {list.rows.front().source}, method);
    return [=, &run, rows = shortlist(runner, loaded, method, options)] {
      RunAnalysis analysis = ranking(run.rows(), options.by);
      analysis.about = "Against " + QFileInfo(list.rows.front().source).fileName();
      if (rows)
        analysis.cautions << "Only the likeliest images are aligned. Compute all aligns the rest.";
      run.open(loaded, analysis);
      const auto readable = [&](size_t row) {
        return upright_size(loaded.locate(loaded.rows[row].target)).has_value();
      };
      const std::vector<size_t> order = rows.value_or(loaded.all_rows());
      if (const auto first = std::ranges::find_if(order, readable); first != order.end())
        run.show_unasked(*first);
      if (!rows) return run.compute_all(true);
      run.start([=](const Run::Context& context, const Run::RowTask& task) {
        const auto compare = [&](size_t row) { return task(context, row); };
        compare_shortlist(context, *rows, options, compare, [](auto&&...) {});
        return Reply();
      });
    };
  });
}

}  // namespace ads
