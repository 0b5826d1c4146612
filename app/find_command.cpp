#include <map>
#include <numeric>

#include <QJsonArray>

#include "app/commands.h"
#include "app/console.h"
#include "app/list_run.h"
#include "core/analysis/search/search.h"
#include "core/analysis/search/shortlist.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"
#include "core/run/run_white.h"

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

size_t most_to_align(const CommandLine& line, size_t top) {
  if (line.has("shortlist") && (!line.has("top") || line.has("exhaustive")))
    throw line.mistake("--shortlist needs --top, and cannot go with --exhaustive.");
  if (line.has("exhaustive") || !line.has("top")) return SIZE_MAX;
  if (line.has("shortlist")) return line.integer("shortlist", 0, static_cast<int>(top), INT_MAX);
  return std::max<size_t>(40, 8 * top);
}

// A shortlist is given up once this many in a row have not come among the first `top`.
size_t patience_for(size_t top) {
  return 5 * std::max<size_t>(10, top) / 2;
}

// Compares `rows` until the leaders have been unbeaten for `patience` of them.
std::map<size_t, PairResult> results_of(const std::vector<size_t>& rows,
                                        const std::function<RowOutcome(size_t)>& compare,
                                        Leaders leaders, size_t patience) {
  std::map<size_t, PairResult> results;
  std::stop_source enough;
  const auto take = [&](size_t row, const RowOutcome& outcome) {
    results[row] = outcome.result;
    if (patience >= rows.size()) return;
    leaders.add(outcome.result);
    if (leaders.unbeaten_for() >= patience) enough.request_stop();
  };
  run_rows(rows, compare, take, enough.get_token());
  return results;
}

// Distances can be ranked only on one scale.
White white_of_search(const QString& query, const PairList& list, const White& given) {
  QStringList paths{query};
  for (const PairRow& row : list.rows) paths << list.locate(row.target);
  return run_white(paths, given, progress_on_console());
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

void tell_of_shortlist(qint64 aligned, size_t images) {
  tell(QString("Only the %1 likeliest of %2 images were aligned. --exhaustive aligns them all.")
           .arg(aligned)
           .arg(images));
}

}  // namespace

int find_command(const QStringList& arguments) {
  CommandLine line("find QUERY FOLDER --by pose|shape|appearance",
                   "Ranks a folder's images by one difference from the query, the least first.");
  add_find_options(line);
  const QStringList paths = line.parse(arguments, 2, 2);
  if (!line.has("by")) throw line.mistake("--by is missing.");
  const auto by = static_cast<Difference>(line.choice("by", {"pose", "shape", "appearance"}));
  const size_t top = line.integer("top", INT_MAX, 1, INT_MAX);
  const size_t most = most_to_align(line, top);
  const Convention convention = line.convention();
  Method method = line.method();
  const ImageSpec query{.path = paths[0],
                        .mask = {.path = line.text("source-mask"),
                                 .label = line.mask_label(line.has("source-mask"))}};
  check_image(query.path);
  const SearchList search = search_list(paths[0], paths[1]);
  const PairList& list = search.list;
  for (const QString& warning : search.warnings) tell(warning);
  method.white = white_of_search(query.path, list, method.white);
  const LoadedPair at_hand = Pipeline().load({.images = {query}, .method = method});

  const std::unique_ptr<Engine> engine = engine_on_console(line);
  std::vector<size_t> order(list.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::optional<Shortlist> chosen;
  // A rough fit finds its own object and reflection.
  if (most < order.size() && method.assumptions == Assumptions()) {
    chosen = shortlist(
        *engine, at_hand.source, list,
        {.by = by, .convention = convention, .top = top, .length = most, .white = method.white},
        progress_on_console());
  }
  if (chosen) {
    if (!chosen->warning.isEmpty()) tell(chosen->warning);
    order = chosen->rows;
  }

  const auto compare = [&](size_t row) {
    const PairSpec pair{.images = {query, {list.locate(list.rows[row].target)}}, .method = method};
    const auto run = [&](const LoadedPair& images) {
      return Pipeline().run(pair, images, only(*engine));
    };
    return compare_row(list, row, pair, run, {}, at_hand);
  };
  const std::map<size_t, PairResult> results =
      results_of(order, compare, Leaders(top, by, convention),
                 chosen && !line.has("shortlist") ? patience_for(top) : SIZE_MAX);
  // In list order, which settles ties.
  order.clear();
  for (const auto& [row, result] : results) {
    if (result.ok) order.push_back(row);
  }
  const size_t failed = results.size() - order.size();
  const auto aligned = static_cast<qint64>(order.size());
  if (chosen) tell_of_shortlist(aligned, list.rows.size());
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    return ranks_before(results.at(a), results.at(b), by, convention);
  });
  order.resize(std::min(top, order.size()));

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
                      {"quality", quality_name(line.method().quality_given())},
                      {"pose", pose_name(line.method().pose)},
                      {"object", line.method().assumptions.object_name()},
                      {"no_mirror", line.method().assumptions.no_mirror},
                      {"convention", convention_name(convention)},
                      {"images", static_cast<qint64>(list.rows.size())},
                      {"aligned", aligned},
                      {"shortlisted", chosen.has_value()},
                      {"warnings", QJsonArray::fromStringList(search.warnings)},
                      {"results", ranking}});
  } else {
    print(table(rows, 4));
  }
  return list_status(failed, list.rows.size());
}

}  // namespace ads
