#pragma once

#include <cmath>

#include <QString>

namespace ads {

// Such as "40 s left" or "1.5 h left".
inline QString time_left_text(double seconds) {
  if (seconds < 90) return QString("%1 s left").arg(std::ceil(seconds));
  if (seconds < 90 * 60) return QString("%1 min left").arg(qRound(seconds / 60));
  return QString("%1 h left").arg(seconds / 3600, 0, 'f', 1);
}

}  // namespace ads
