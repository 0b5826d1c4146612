#include <numeric>

#include <QJsonArray>

#include "app/commands.h"
#include "app/console.h"
#include "app/list_run.h"
#include "core/collection/search.h"
#include "core/image/image_file.h"
#include "core/measure/result_json.h"

namespace ads {

int find_command(const QStringList& arguments) {
  CommandLine line("find QUERY FOLDER --by pose|shape|appearance",
                   "Ranks a folder's images by one difference from the query, the least first.");
  line.add("by", "pose|shape|appearance", "Rank by this difference");
  line.add("top", "N", "Print only the first N");
  line.add("source-mask", "FILE", "Take the query's object from this mask");
  line.add_mask_label_option();
  line.add("json", "", "Print the ranking as JSON");
  line.add_engine_options();
  const QStringList paths = line.parse(arguments, 2, 2);
  if (!line.has("by")) throw line.mistake("--by is missing.");
  const auto by = static_cast<Difference>(line.choice("by", {"pose", "shape", "appearance"}));
  const size_t top = line.integer("top", INT_MAX, 1, INT_MAX);
  const Convention convention = line.convention();
  const ImageSpec query{.path = paths[0],
                        .mask = {.path = line.text("source-mask"),
                                 .label = line.mask_label(line.has("source-mask"))}};
  check_image(query.path);
  const LoadedPair at_hand = Pipeline().load({{query}});
  const SearchList search = search_list(paths[0], paths[1]);
  const PairList& list = search.list;
  for (const QString& warning : search.warnings) tell(warning);
  const auto with_target = [&](size_t row) {
    return PairSpec{{query, {list.locate(list.rows[row].target)}}};
  };

  const PairResults results = ListRunner(line, list, with_target, at_hand).run_all();
  const size_t failed = count_failed(results);
  std::vector<size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    return ranks_before(*results[a], *results[b], by, convention);
  });
  order.resize(std::min(top, order.size() - failed));

  QJsonArray ranking;
  std::vector<QStringList> rows{{"rank", line.text("by"), "match", "image"}};
  for (const size_t row : order) {
    const PairResult& result = *results[row];
    const Measures& measures = result.measures[convention];
    const std::optional<double> value = distance(measures, by);
    const QString image = list.locate(list.rows[row].target);
    ranking.append(QJsonObject{{"rank", ranking.size() + 1},
                               {"image", image},
                               {"distance", to_json(value)},
                               {"reliable", result.reliable},
                               {"confidence", result.confidence},
                               {"message", result.message},
                               {"mask", origin_name(result.mask_origin)},
                               {"mirrored", measures.pose.mirrored},
                               {"measures", to_json(measures)}});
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
                      {"convention", convention_name(convention)},
                      {"warnings", QJsonArray::fromStringList(search.warnings)},
                      {"results", ranking}});
  } else {
    print(table(rows, 4));
  }
  return list_status(failed, results.size());
}

}  // namespace ads
