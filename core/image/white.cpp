#include "core/image/white.h"

#include "core/base/error.h"

namespace ads {

White given_white(double value) {
  if (value >= 1e-20 && value <= 1e20) return {value};
  throw Error(QString("White must be a number above 0, such as 4095, not %1.").arg(value));
}

White guessed_white(double least) {
  return least > 1 ? White{least, true} : White();
}

White white_in_use(double least, const White& shared) {
  if (least == 0) return {};
  // Floats from 0 to 1 keep that scale beside any integers.
  if (shared.value == 0 || (shared.guessed && least == 1)) return {least, true};
  return shared;
}

}  // namespace ads
