#pragma once

#include <QStringList>

namespace ads {

// Leave to decode and compare some image files. Threads that work side by side take one first,
// and wait while others hold too many pixels, so that more cores do not multiply the memory that
// large photographs take. A thread holds one permit at a time.
class MemoryPermit {
 public:
  explicit MemoryPermit(const QStringList& paths);
  MemoryPermit(const MemoryPermit&) = delete;
  MemoryPermit& operator=(const MemoryPermit&) = delete;
  ~MemoryPermit();

 private:
  int megapixels_ = 0;
};

}  // namespace ads
