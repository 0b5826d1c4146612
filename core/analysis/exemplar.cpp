#include "core/analysis/exemplar.h"

#include <algorithm>

#include "core/base/sampling.h"

namespace ads {

size_t most_typical_of(const Runner& runner, const std::vector<ImageSpec>& images,
                       const Method& method) {
  constexpr size_t kCandidates = 9;
  struct Candidate {
    size_t index;
    cv::Mat1f kind = {};
    QString fault = {};
  };
  std::vector<size_t> readable;
  for (size_t i = 0; i < images.size(); ++i) {
    if (!images[i].on_disk() || upright_size(images[i].path)) readable.push_back(i);
  }
  if (readable.empty()) check_image(images.empty() ? QString() : images[0].path);

  Engine& engine = runner.engines(method.engine);
  const std::vector<size_t> tried = evenly_spaced(readable, kCandidates);
  std::vector<Candidate> candidates;
  QString fault;
  runner.each(
      "Choosing a template", tried.size(),
      [&](size_t i) -> Candidate {
        try {
          const ImageSpec& image = images[tried.at(i)];
          const MemoryPermit permit({image.on_disk() ? image.path : QString()});
          return {tried.at(i),
                  engine.kind_of(load_image(image, method.white).image, runner.control())};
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
  return std::ranges::max(candidates, {}, likeness).index;
}

LoadedImage most_typical(const Runner& runner, const QStringList& paths, const Method& method) {
  std::vector<ImageSpec> images;
  images.reserve(paths.size());
  for (const QString& path : paths) images.push_back({path});
  ImageSpec image = images.at(most_typical_of(runner, images, method));
  const PairSpec itself{.images = {image, image}, .method = method};
  image.mask = {.saved = runner.align(itself, runner.pipeline.load(itself)).source_mask,
                .automatic = true};
  return runner.load(image, method);
}

}  // namespace ads
