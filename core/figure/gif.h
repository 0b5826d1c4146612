#pragma once

#include <vector>

#include <QImage>

namespace ads {

struct GifFrame {
  QImage picture;
  int hundredths;  // Of a second, for which it shows.
};

// An endless loop. The frames have one size, and share one palette so that nothing flickers.
// Throws an Error.
QByteArray gif_of(const std::vector<GifFrame>& frames);

}  // namespace ads
