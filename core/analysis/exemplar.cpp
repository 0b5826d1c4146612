#include "core/analysis/exemplar.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/in_order.h"
#include "core/image/image_file.h"
#include "core/run/memory_permit.h"

namespace ads {

std::vector<size_t> spread_over(size_t count, size_t most) {
  std::vector<size_t> taken(std::min(count, most));
  for (size_t i = 0; i < taken.size(); ++i) taken[i] = (2 * i + 1) * count / (2 * taken.size());
  return taken;
}

Exemplar most_typical(Engine& engine, const QStringList& paths, const Method& method,
                      const Progress& progress) {
  constexpr size_t kCandidates = 9;
  struct Candidate {
    size_t index = 0;
    cv::Mat1f kind = {};
    QString fault = {};
  };
  std::vector<size_t> readable;
  for (qsizetype i = 0; i < paths.size(); ++i) {
    if (upright_size(paths[i])) readable.push_back(i);
  }
  if (readable.empty()) check_image(paths.value(0));

  const std::vector<size_t> tried = spread_over(readable.size(), kCandidates);
  std::vector<Candidate> candidates;
  QString fault;
  in_order(
      tried.size(),
      [&](size_t i) -> Candidate {
        const size_t index = readable[tried[i]];
        try {
          const MemoryPermit permit({paths.at(index)});
          return {index,
                  engine.kind_of(read_image(paths.at(index), method.white), {progress.stop})};
        } catch (const Error& error) {
          return {.fault = message_of(error)};
        }
      },
      [&](size_t i, const Candidate& candidate) {
        progress.at("Choosing a template", i + 1, tried.size());
        if (candidate.fault.isEmpty()) candidates.push_back(candidate);
        fault = candidate.fault;
      });
  if (candidates.empty()) throw Error(fault);

  const size_t index = std::ranges::max(candidates, {}, [&](const Candidate& one) {
                         double likeness = 0;
                         for (const Candidate& other : candidates)
                           likeness += one.kind.empty() ? 0 : one.kind.dot(other.kind);
                         return likeness;
                       }).index;
  const Input input{paths.at(index), read_image(paths.at(index), method.white)};
  return {
      index, input,
      align(engine, {input, input}, {progress.stop}, {}, method.quality_given(), method.assumptions)
          .source_mask};
}

}  // namespace ads
