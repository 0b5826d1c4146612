#pragma once

#include <QStringList>

namespace ads {

// A turn at decoding and comparing some image files. Threads that work side by side take one first,
// and wait while others hold too many pixels, so that more cores do not multiply the memory that
// large photographs take. A thread holds one turn at a time.
class PixelTurn {
 public:
  explicit PixelTurn(const QStringList& paths);
  PixelTurn(const PixelTurn&) = delete;
  PixelTurn& operator=(const PixelTurn&) = delete;
  ~PixelTurn();

 private:
  int megapixels_ = 0;
};

}  // namespace ads
