#pragma once

#include <QPointF>

namespace ads {

// A unit step, or none for another key.
inline QPointF arrow_direction(int key) {
  return {double((key == Qt::Key_Right) - (key == Qt::Key_Left)),
          double((key == Qt::Key_Down) - (key == Qt::Key_Up))};
}

}  // namespace ads
