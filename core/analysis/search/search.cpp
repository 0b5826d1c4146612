#include "core/analysis/search/search.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <QDir>

#include "core/base/files.h"

namespace ads {

SearchList search_list(const QString& query, const QString& folder) {
  const QFileInfo query_file(as_stored(query));
  auto [paths, warnings] = scan_for_images(folder);
  paths.removeIf(
      [&](const QString& path) { return QFileInfo(QDir(as_stored(folder)), path) == query_file; });
  if (paths.isEmpty()) {
    warnings.prepend(message_of(cannot_read(folder, "it holds no images to compare with")));
    throw Error(warnings.join(' '));
  }

  PairList list{.origin = folder, .root = folder, .rows = {}};
  const QString source = query_file.absoluteFilePath();
  for (const QString& path : paths) {
    list.rows.push_back({.source = source, .target = path, .category = path.section('/', -2, -2)});
  }
  return {list, warnings};
}

std::optional<double> distance(const Measures& measures, Difference by) {
  if (by == Difference::shape) return measures.d;
  if (by == Difference::appearance) return measures.a;
  const Pose& p = measures.pose;
  return cv::norm(cv::Vec6d(std::log(p.sx), std::log(p.sy), p.shear,
                            p.theta * std::numbers::pi / 180, 2 * p.t, p.mirrored ? 1 : 0));
}

bool ranks_before(const PairResult& a, const PairResult& b, Difference by, Convention convention) {
  const auto key = [&](const PairResult& result) {
    return std::tuple(!result.ok, !result.reliable,
                      distance(result.measures[convention], by).value_or(HUGE_VAL));
  };
  return key(a) < key(b);
}

void Leaders::add(const PairResult& result) {
  if (!result.ok) return;
  const auto place = std::ranges::upper_bound(leaders_, result, [&](const auto& a, const auto& b) {
    return ranks_before(a, b, by_, convention_);
  });
  const bool leads = std::cmp_less(place - leaders_.begin(), top_);
  unbeaten_for_ = leads ? 0 : unbeaten_for_ + 1;
  leaders_.insert(place, result);
  if (leaders_.size() > top_) leaders_.pop_back();
}

}  // namespace ads
