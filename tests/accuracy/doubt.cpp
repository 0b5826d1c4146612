#include <cstdio>

#include "core/analysis/comparison.h"
#include "tests/accuracy/experiments.h"

namespace ads::test {

void doubt(Engine& engine, int count) {
  // Few enough photographs that the engine keeps them all in its cache.
  const std::vector<LabelledPhoto> all = held_out_caltech();
  std::vector<LabelledPhoto> photos;
  for (size_t i = 0; i < all.size(); i += 4) photos.push_back(all[i]);

  cv::RNG random(7);
  const auto any = [&] { return random.uniform(0, static_cast<int>(photos.size())); };
  for (const bool related : {true, false}) {
    int reliable = 0;
    for (int done = 0; done < count;) {
      const LabelledPhoto& source = photos[any()];
      const LabelledPhoto& target = photos[any()];
      if (source.path == target.path || (source.category == target.category) != related) continue;
      const Comparison result = compare(engine, read_inputs(source.path, target.path));
      reliable += result.reliable() ? 1 : 0;
      if (result.reliable() != related) {
        std::printf("  %s, %s: %s\n", qPrintable(source.path.section('/', -2)),
                    qPrintable(target.path.section('/', -2)),
                    related ? qPrintable(doubt_name(*result.doubts.begin())) : "reliable");
      }
      ++done;
    }
    std::printf("%s: %d of %d called reliable\n", related ? "One class" : "Different classes",
                reliable, count);
  }
}

}  // namespace ads::test
