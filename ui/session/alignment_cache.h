#pragma once

#include <mutex>

#include <QCache>

#include "core/document/corrections.h"

namespace ads {

// Everything that decides an alignment.
struct Question {
  QString engine;
  LoadedPair pair;
  Boxes boxes;
};

// Recent alignments by content, within a memory limit. Any thread may use it.
class AlignmentCache {
 public:
  std::optional<Alignment> find(const Question& question);
  void keep(const Question& question, const Alignment& alignment);

 private:
  static constexpr qsizetype kBytes = 32 << 20;

  std::mutex mutex_;
  QCache<QByteArray, Alignment> alignments_{kBytes};
};

}  // namespace ads
