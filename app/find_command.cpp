#include <map>
#include <ranges>

#include <QJsonArray>

#include "app/commands.h"
#include "app/console.h"
#include "app/console_run.h"
#include "core/analysis/search/shortlist.h"
#include "core/measure/result_json.h"

namespace ads {
namespace {

void add_find_options(CommandLine& line) {
  line.add("by", "pose|shape|appearance", "Rank by this difference");
  line.add("top", "N", "Print only the first N");
  line.add("shortlist", "N", "With --top, align the N likeliest (default: until the top settles)");
  line.add("exhaustive", "", "With --top, align every image all the same");
  line.add("source-mask", "FILE", "Take the query's object from this mask");
  line.add_mask_label_option();
  line.add("json", "", "Print the ranking as JSON");
  line.add_engine_options();
}

SearchOptions search_options(const CommandLine& line) {
  if (!line.has("by")) throw line.mistake("--by is missing.");
  if (line.has("shortlist") && (!line.has("top") || line.has("exhaustive")))
    throw line.mistake("--shortlist needs --top, and cannot go with --exhaustive.");
  const int top = line.integer("top", INT_MAX, 1, INT_MAX);
  SearchOptions options{static_cast<Difference>(line.choice("by", {"pose", "shape", "appearance"})),
                        line.convention(), static_cast<size_t>(top)};
  if (line.has("shortlist") || line.has("exhaustive"))
    options.length = line.integer("shortlist", INT_MAX, top, INT_MAX);
  return options;
}

QJsonObject ranked_json(qsizetype rank, const QString& image, const PairResult& result,
                        Difference by, Convention convention) {
  const Measures& measures = result.measures[convention];
  return {{"rank", rank},
          {"image", image},
          {"distance", to_json(distance(measures, by))},
          {"reliable", result.reliable},
          {"confidence", result.confidence},
          {"message", result.message},
          {"mask", origin_name(result.mask_origin)},
          {"mirrored", measures.pose.mirrored},
          {"measures", to_json(measures)},
          {"uncertainty", to_json(measures.uncertainty)}};
}

}  // namespace

int find_command(const QStringList& arguments) {
  CommandLine line("find QUERY FOLDER --by pose|shape|appearance",
                   "Ranks a folder's images by one difference from the query, the least first.");
  add_find_options(line);
  const QStringList paths = line.parse(arguments, 2, 2);
  const SearchOptions options = search_options(line);
  const Difference by = options.by;
  const Convention convention = options.convention;
  const Method method = line.method();
  const ImageSpec query{.path = paths[0],
                        .mask = {.path = line.text("source-mask"),
                                 .label = line.mask_label(line.has("source-mask"))}};
  check_image(query.path);
  PairList list = search_list(paths[0], paths[1]);
  for (const QString& warning : list.warnings) tell(warning);

  ConsoleRun run(line);
  const Runner& runner = run.runner();
  load_query(runner, list, query, method);
  std::map<size_t, PairResult> results;
  const auto compare = [&](size_t row) {
    return runner.result(list, row, pair_of(list, row, method));
  };
  const auto take = [&](size_t row, const PairResult& result) {
    if (result.ok) results[row] = result;
  };
  const auto chosen = shortlist(runner, list, method, options);
  if (chosen) {
    compare_shortlist(runner, *chosen, options, compare, [&](size_t row, const PairResult& result) {
      run.tell_of(row, result);
      take(row, result);
    });
    tell(QString("Only the %1 likeliest of %2 images were aligned. --exhaustive aligns them all.")
             .arg(results.size())
             .arg(list.rows.size()));
  } else {
    run.compare_rows(list.all_rows(), compare, take);
  }
  // In list order, which settles ties.
  std::vector<size_t> order;
  std::ranges::copy(std::views::keys(results), std::back_inserter(order));
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    return ranks_before(results.at(a), results.at(b), by, convention);
  });
  order.resize(std::min(options.top, order.size()));

  QJsonArray ranking;
  std::vector<QStringList> rows{{"rank", line.text("by"), "match", "image"}};
  for (const size_t row : order) {
    const PairResult& result = results.at(row);
    const std::optional<double> value = distance(result.measures[convention], by);
    const QString image = list.locate(list.rows[row].target);
    ranking.append(ranked_json(ranking.size() + 1, image, result, by, convention));
    rows.push_back({QString::number(ranking.size()), value ? QString::number(*value, 'f', 4) : "–",
                    result.reliable ? "reliable" : "unreliable", image});
  }
  if (line.has("json")) {
    print(QJsonObject{{"version", 1},
                      {"query", paths[0]},
                      {"by", line.text("by")},
                      {"engine", line.engine_name()},
                      {"quality", quality_name(method.quality_given())},
                      {"pose", pose_name(method.pose)},
                      {"object", method.assumptions.object_name()},
                      {"no_mirror", method.assumptions.no_mirror},
                      {"convention", convention_name(convention)},
                      {"images", static_cast<qint64>(list.rows.size())},
                      {"aligned", static_cast<qint64>(results.size())},
                      {"shortlisted", chosen.has_value()},
                      {"warnings", QJsonArray::fromStringList(list.warnings)},
                      {"results", ranking}});
  } else {
    print(table(rows, 4));
  }
  return run.status(list.rows.size());
}

}  // namespace ads
