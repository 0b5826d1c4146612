#include "core/collection/shortlist.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/in_order.h"
#include "core/collection/search_sketch.h"
#include "core/pipeline/pixel_budget.h"

namespace ads {
namespace {

constexpr int kMostKeptSketches = 100'000;  // Of 6 kB each.

struct SketchedTarget {
  std::optional<double> cost = {};  // None if it cannot be read.
  bool is_new = false;
  QString warning = {};
};

// What the user has cut out of an image, if anything.
std::optional<Sketch> sketch_with(Engine& engine, const Image& image, std::optional<Mask> mask) {
  if (!mask) mask = opaque_part(image);
  return sketch_of(engine, image, mask ? &*mask : nullptr);
}

SketchedTarget judge_target(Engine& engine, const ImageSpec& file, const SketchMatcher& matcher,
                            const KeptWork& kept) {
  SketchedTarget target;
  try {
    const QString content = sha256_of(file);
    if (const auto known = kept.find<Sketch>(content)) return {matcher.cost_of(*known)};
    const PixelTurn turn({file.path});
    const Sketch sketch = sketch_with(engine, load_image(file).image, {}).value();
    target = {matcher.cost_of(sketch), true};
    // A file that was replaced meanwhile must not leave its sketch under the other's content.
    if (sha256_of(file) == content) kept.keep(content, sketch);
  } catch (const std::exception& error) {
    if (target.cost) target.warning = message_of(error) + " The next search will be no faster.";
  }
  return target;
}

}  // namespace

std::optional<Shortlist> shortlist(Engine& engine, const LoadedImage& query, const PairList& list,
                                   const ShortlistOptions& options, const Progress& progress) {
  const std::optional<Sketch> wanted = sketch_with(engine, query.image, query.mask);
  if (!wanted) return std::nullopt;
  const SketchMatcher matcher(*wanted, options.by);
  // A sketch is the same at any quality.
  const KeptWork kept(options.folder, engine.info(), Quality::fast);

  Shortlist chosen;
  std::vector<std::pair<double, size_t>> rows_by_cost;
  in_order_on_one_core_each(
      list.rows.size(),
      [&](size_t row) {
        return judge_target(engine, {list.locate(list.rows[row].target)}, matcher, kept);
      },
      [&](size_t row, const SketchedTarget& target) {
        progress.at("Shortlisting", row + 1, list.rows.size());
        if (target.cost) {
          rows_by_cost.emplace_back(*target.cost, row);
        } else {
          chosen.rows.push_back(row);
        }
        chosen.sketched += target.is_new ? 1 : 0;
        if (chosen.warning.isEmpty()) chosen.warning = target.warning;
      });
  if (chosen.sketched > 0)
    kept.keep_only_newest(std::max(kMostKeptSketches, static_cast<int>(list.rows.size())));

  std::ranges::sort(rows_by_cost);
  rows_by_cost.resize(std::min(options.length, rows_by_cost.size()));
  for (const auto& [cost, row] : rows_by_cost) chosen.rows.push_back(row);
  std::ranges::sort(chosen.rows);
  return chosen;
}

}  // namespace ads
