#include "core/analysis/search/shortlist.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <ranges>

#include "core/align/evidence.h"
#include "core/analysis/search/coarse_distance.h"

namespace ads {
namespace {

// What a target's descriptor tells. An image that cannot be read has neither.
struct Screened {
  std::optional<double> kind = {};
  std::optional<CoarseScores> scores = {};  // None where it is of another kind.
};

Descriptor describe_file(const Runner& runner, const QString& path, const Method& method) {
  // It is the same at any quality.
  return runner.kept("descriptor", {.engine = method.engine, .white = method.white}, {path}, [&] {
    const MemoryPermit permit({path});
    const Image image = read_image(path, method.white);
    return runner.engines(method.engine)
        .describe(image, opaque_part(image), Views::upright, {})
        .at(0);
  });
}

}  // namespace

std::optional<std::vector<size_t>> shortlist(const Runner& runner, const PairList& list,
                                             const Method& method, const SearchOptions& options) {
  const size_t length = options.length.value_or(std::max<size_t>(40, 8 * options.top));
  // A coarse fit finds its own object and reflection.
  if (length >= list.rows.size() || method.assumptions != Assumptions()) return std::nullopt;
  const LoadedImage& source = list.common_source.value();
  const std::vector<Descriptor> views =
      runner.engines(method.engine)
          .describe(source.image, source.mask ? source.mask : opaque_part(source.image),
                    Views::all_round, {});
  if (views.empty()) return std::nullopt;
  const std::vector<DescriptorView> query(views.begin(), views.end());

  std::vector<size_t> chosen;
  std::vector<size_t> scored;
  std::vector<CoarseScores> scores;  // Of those.
  // Gives the rows that have less than that likeness of kind, the likest first.
  const auto screen = [&](const std::vector<size_t>& rows, double least_kind) {
    std::multimap<double, size_t, std::greater<>> passed_over;
    runner.each(
        "Shortlisting", rows.size(),
        [&](size_t i) -> Screened {
          try {
            const PairSpec pair = pair_of(list, rows[i], method);
            const DescriptorView target(
                describe_file(runner, pair.images.target.path, pair.method));
            const double kind = kind_likeness({query[0].view, target.view});
            if (kind < least_kind) return {kind};
            return {kind, coarse_distance(query, target, options.by, options.convention)};
          } catch (const std::exception&) {
            return {};
          }
        },
        [&](size_t i, const Screened& target) {
          if (target.scores) {
            scored.push_back(rows[i]);
            scores.push_back(*target.scores);
          } else if (target.kind) {
            passed_over.emplace(*target.kind, rows[i]);
          } else {
            chosen.push_back(rows[i]);
          }
        });
    const auto in_turn = std::views::values(passed_over);
    return std::vector<size_t>(in_turn.begin(), in_turn.end());
  };

  std::vector<size_t> rest = screen(list.all_rows(), options.least_kind);
  const size_t seem_reliable = std::ranges::count_if(scores, [](const CoarseScores& poses) {
    return !poses.empty() && poses[0].confidence >= kReliableConfidence;
  });
  // Unreliable results then fill the ranking, and any kind may give one.
  if (seem_reliable < options.top) rest = screen(rest, -HUGE_VAL);

  const size_t unread = chosen.size();
  for (const size_t i : likeliest_first(scores, options.top)) chosen.push_back(scored[i]);
  chosen.insert(chosen.end(), rest.begin(), rest.end());
  chosen.resize(std::min(chosen.size(), unread + length));
  return chosen;
}

void compare_shortlist(const Runner& runner, const std::vector<size_t>& rows,
                       const SearchOptions& options,
                       const std::function<PairResult(size_t)>& compare,
                       const std::function<void(size_t, const PairResult&)>& take) {
  // The top has settled once this many in a row have missed it.
  const size_t patience = options.length ? SIZE_MAX : 5 * std::max<size_t>(10, options.top) / 2;
  Leaders leaders(options.top, options.by, options.convention);
  std::atomic<bool> settled = false;
  runner.each(
      "Comparing", rows.size(), [&](size_t i) { return settled ? PairResult() : compare(rows[i]); },
      [&](size_t i, const PairResult& result) {
        if (settled) return;
        take(rows[i], result);
        leaders.add(result);
        settled = leaders.unbeaten_for() >= patience;
      });
}

}  // namespace ads
