#include <cstdio>

#include "core/pipeline/pipeline.h"
#include "tests/accuracy/experiments.h"

namespace ads::test {
namespace {

// At random, and none twice.
std::vector<cv::Vec2i> drawn_pairs(const std::vector<LabelledPhoto>& photos, bool related,
                                   int count) {
  std::vector<cv::Vec2i> pairs;
  for (int i = 0; i < std::ssize(photos); ++i) {
    for (int j = 0; j < std::ssize(photos); ++j) {
      if (i != j && (photos[i].category == photos[j].category) == related) pairs.emplace_back(i, j);
    }
  }
  cv::RNG random(7);
  cv::randShuffle(pairs, 1, &random);
  pairs.resize(std::min<size_t>(count, pairs.size()));
  return pairs;
}

}  // namespace

void doubt(Engine& engine, int count) {
  const std::vector<LabelledPhoto> photos = held_out_caltech();
  for (const bool related : {true, false}) {
    const std::vector<cv::Vec2i> pairs = drawn_pairs(photos, related, count);
    int reliable = 0;
    for (const cv::Vec2i& pair : pairs) {
      const LabelledPhoto& source = photos[pair[0]];
      const LabelledPhoto& target = photos[pair[1]];
      const Comparison result = compare(engine, read_inputs(source.path, target.path));
      reliable += result.reliable() ? 1 : 0;
      if (result.reliable() != related) {
        std::printf("  %s, %s: %s\n", qPrintable(source.path.section('/', -2)),
                    qPrintable(target.path.section('/', -2)),
                    related ? qPrintable(doubt_name(*result.doubts.begin())) : "reliable");
      }
    }
    std::printf("%s: %d of %zu called reliable\n", related ? "One class" : "Different classes",
                reliable, pairs.size());
  }
}

}  // namespace ads::test
