#include "core/analysis/atlas/permutation.h"

#include <numeric>

namespace ads {

std::optional<GroupTest> permutation_test(const Procrustes& procrustes,
                                          const BySide<std::vector<Configuration>>& groups) {
  const auto& [fewer, more] = groups.source.size() <= groups.target.size()
                                  ? std::tie(groups.source, groups.target)
                                  : std::tie(groups.target, groups.source);
  if (fewer.size() < 2) return std::nullopt;
  const auto drawn = static_cast<int>(fewer.size());
  const int count = drawn + static_cast<int>(more.size());
  const double size = procrustes.size(fewer.front());
  cv::Mat2d rows(count, static_cast<int>(procrustes.weights().size()));
  for (int i = 0; i < count; ++i) {
    const Configuration& shape = i < drawn ? fewer[i] : more[i - drawn];
    for (int k = 0; k < rows.cols; ++k)
      rows(i, k) = shape[k] * (std::sqrt(procrustes.weights()[k]) / size);
  }
  cv::Mat total;
  cv::reduce(rows, total, 0, cv::REDUCE_SUM);
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto distance = [&] {
    cv::Mat2d sum(1, rows.cols, cv::Vec2d());
    for (int i = 0; i < drawn; ++i) sum += rows.row(order[i]);
    return cv::norm(sum / drawn - (total - sum) / (count - drawn));
  };

  const double observed = distance();
  cv::RNG random(1);
  int as_far = 1;
  for (int round = 0; round < kPermutations; ++round) {
    for (int i = 0; i < drawn; ++i) std::swap(order[i], order[random.uniform(i, count)]);
    // The real grouping in another order must count, whatever its rounding.
    as_far += distance() >= observed - 1e-12 ? 1 : 0;
  }
  return GroupTest{observed, as_far / (kPermutations + 1.0)};
}

std::optional<GroupTest> test_groups(const ShapeCollection& collection,
                                     const BySide<QString>& groups) {
  BySide<std::vector<Configuration>> shapes;
  for (const Side side : kSides) {
    for (const size_t i : collection.members(groups[side]))
      shapes[side].push_back(collection.specimens[i].shape);
  }
  return permutation_test(collection.atlas->procrustes(), shapes);
}

std::optional<GroupTest> test_groups(const ShapeCollection& collection,
                                     const LandmarkShapes& shapes, const BySide<QString>& groups) {
  if (shapes.members.empty()) return std::nullopt;
  BySide<std::vector<Configuration>> grouped;
  for (const LandmarkShapes::Member& member : shapes.members) {
    for (const Side side : kSides) {
      if (collection.specimens[member.specimen].group == groups[side])
        grouped[side].push_back(member.shape);
    }
  }
  return permutation_test(Procrustes(std::vector<double>(shapes.mean.size(), 1)), grouped);
}

}  // namespace ads
