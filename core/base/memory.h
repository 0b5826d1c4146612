#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ads {

// LibTorch allocates and frees megabytes in every layer; returning them to the system each time
// costs a tenth of a forward pass in page faults. Call it before any thread starts.
inline void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);  // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, 64 << 20);  // NOLINT(concurrency-mt-unsafe)
#endif
}

}  // namespace ads
