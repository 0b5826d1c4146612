#include "core/analysis/search/search.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/image_folder.h"

namespace ads {

PairList search_list(const QString& query, const QString& folder) {
  const QFileInfo query_file(as_stored(query));
  auto [paths, warnings] = scan_for_images(folder);
  paths.removeIf(
      [&](const QString& path) { return QFileInfo(QDir(as_stored(folder)), path) == query_file; });
  if (paths.isEmpty()) {
    warnings.prepend(message_of(cannot_read(folder, "it holds no images to compare with")));
    throw Error(warnings.join(' '));
  }

  PairList list =
      one_against_many(PairList::Kind::search, query_file.absoluteFilePath(), folder, paths);
  list.warnings = warnings;
  return list;
}

void load_query(const Runner& runner, PairList& list, const ImageSpec& query,
                const Method& method) {
  QStringList paths{query.path};
  for (const PairRow& row : list.rows) paths << list.locate(row.target);
  list.white = runner.white_of(paths, method.white);
  list.common_source = runner.load(query, {.white = list.white});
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
