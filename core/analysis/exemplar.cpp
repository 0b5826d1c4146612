#include "core/analysis/exemplar.h"

#include <algorithm>

#include "core/base/sampling.h"

namespace ads {

LoadedImage most_typical(const Runner& runner, const QStringList& paths, const Method& method) {
  constexpr size_t kCandidates = 9;
  struct Candidate {
    QString path;
    cv::Mat1f kind = {};
    QString fault = {};
  };
  QStringList readable = paths;
  readable.removeIf([](const QString& path) { return !upright_size(path); });
  if (readable.empty()) check_image(paths.value(0));

  Engine& engine = runner.engines(method.engine);
  const QStringList tried = evenly_spaced(readable, kCandidates);
  std::vector<Candidate> candidates;
  QString fault;
  runner.each(
      "Choosing a template", tried.size(),
      [&](size_t i) -> Candidate {
        try {
          const MemoryPermit permit({tried.at(i)});
          return {tried.at(i),
                  engine.kind_of(read_image(tried.at(i), method.white), runner.control())};
        } catch (const Error& error) {
          return {tried.at(i), {}, message_of(error)};
        }
      },
      [&](size_t, const Candidate& candidate) {
        if (candidate.fault.isEmpty()) candidates.push_back(candidate);
        fault = candidate.fault;
      });
  if (candidates.empty()) throw Error(fault);

  const auto likeness = [&](const Candidate& one) {
    double sum = 0;
    for (const Candidate& other : candidates)
      sum += one.kind.empty() ? 0 : one.kind.dot(other.kind);
    return sum;
  };
  ImageSpec image{std::ranges::max(candidates, {}, likeness).path};
  const PairSpec itself{.images = {image, image}, .method = method};
  image.mask = {.saved = runner.align(itself, runner.pipeline.load(itself)).source_mask,
                .automatic = true};
  return runner.load(image, method);
}

}  // namespace ads
