#include "core/analysis/atlas/differences.h"

#include "core/analysis/atlas/mean_object.h"
#include "core/formats/csv.h"
#include "core/measure/summary.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

QStringList difference_headings() {
  return {"d_full", "a", "summary", "findings"};
}

QStringList difference_cells(const Runner& runner, const PairSpec& means) {
  Comparison comparison = *runner.compare(means, runner.pipeline.load(means));
  // Means are of one view, however much one of them looks like the other from aside.
  comparison.seen_from.reset();
  comparison.same_object = false;
  Measures& measures = comparison.measures.object;
  measures.d_shape = measures.d;
  QStringList findings;
  for (const Finding& finding : comparison.findings) findings << finding.text;
  return {number_cell(measures.d_full), number_cell(measures.a), summary(comparison),
          findings.join("; ")};
}

QStringList test_cells(const std::optional<GroupTest>& test) {
  return {number_cell(test ? test->distance : NAN), number_cell(test ? test->p : NAN)};
}

}  // namespace

QStringList comparable_groups(const ShapeCollection& collection) {
  constexpr qsizetype kMostGroups = 20;
  std::map<QString, int> sizes;
  for (const size_t i : collection.members()) ++sizes[collection.specimens[i].group];
  QStringList groups = collection.groups();
  groups.removeIf([&](const QString& group) { return sizes[group] < 2; });
  std::ranges::stable_sort(groups, std::greater(), [&](const QString& one) { return sizes[one]; });
  groups = groups.mid(0, kMostGroups);
  groups.sort();
  return groups;
}

QByteArray groups_csv(const Runner& runner, const ShapeCollection& collection,
                      const LandmarkShapes& shapes) {
  const QStringList groups = comparable_groups(collection);
  std::map<QString, MeanObject> means;
  std::vector<BySide<QString>> pairs;
  for (const QString& group : groups) {
    for (const auto& [earlier, mean] : means) pairs.push_back({earlier, group});
    means[group] = mean_object(collection, group);
    runner.progress.at("Averaging the groups", means.size(), groups.size());
  }
  QByteArray text = csv_line(QStringList{"source", "target", "source_specimens", "target_specimens",
                                         "distance", "p", "landmark_distance", "landmark_p"} +
                             difference_headings());
  runner.each(
      "Comparing the groups", pairs.size(),
      [&](size_t i) {
        const auto& [source, target] = pairs[i];
        return QStringList{inert(source), inert(target),
                           QString::number(collection.members(source).size()),
                           QString::number(collection.members(target).size())} +
               test_cells(test_groups(collection, pairs[i])) +
               test_cells(test_groups(collection, shapes, pairs[i])) +
               difference_cells(runner, pair_of_means(collection, pairs[i],
                                                      {means.at(source), means.at(target)}));
      },
      [&](size_t, const QStringList& cells) { text += csv_line(cells); });
  return text;
}

QByteArray components_csv(const Runner& runner, const ShapeCollection& collection) {
  constexpr size_t kExplained = 3;
  QByteArray text = csv_line(QStringList{"component", "share"} + difference_headings());
  runner.each(
      "Comparing the components' ends", std::min(kExplained, collection.components.size()),
      [&](size_t c) { return difference_cells(runner, end_against_end(collection, c)); },
      [&](size_t c, const QStringList& cells) {
        text += csv_line(
            QStringList{QString::number(c + 1), number_cell(collection.components[c].share)} +
            cells);
      });
  return text;
}

QString group_test_text(const std::optional<GroupTest>& test) {
  if (!test) return "a test needs two specimens in each group.";
  return QString::asprintf("the mean shapes lie %.4f apart; p = %.3f in %d permutations.",
                           test->distance, test->p, kPermutations);
}

}  // namespace ads
