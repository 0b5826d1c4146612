#pragma once

#include <mutex>

#include <QCache>

#include "core/document/corrections.h"
#include "core/measure/comparison.h"

namespace ads {

// Everything that decides an alignment.
struct Question {
  QString engine;
  LoadedPair pair;
  Boxes boxes;
};

// Recent alignments and comparisons by content, within a memory limit. Any thread may use it.
class ResultCache {
 public:
  std::optional<Alignment> find(const Question& question);
  void keep(const Question& question, const Alignment& alignment);

  // Measures the engine's answer to `question`, unless that has just been done.
  std::shared_ptr<const Comparison> comparison(const Question& question, const Alignment& found,
                                               const Corrections& corrections);

 private:
  static constexpr qsizetype kBytes = 32 << 20;

  std::mutex mutex_;
  QCache<QByteArray, Alignment> alignments_{kBytes};
  QCache<QByteArray, std::shared_ptr<const Comparison>> comparisons_{kBytes};
};

}  // namespace ads
