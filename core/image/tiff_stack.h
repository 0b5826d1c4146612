#pragma once

#include <vector>

#include <QByteArray>

namespace ads {

// What the description of an OME-TIFF or ImageJ file says of its planes.
struct TiffStack {
  int channels = 1;
  bool has_slices = false;  // Or points in time.
  // The pages of the first slice's first channels, up to three. Empty if any is in another file.
  std::vector<int> pages = {};
  bool contiguous = false;   // Whether planes may follow the first without pages of their own.
  int significant_bits = 0;  // 0 where it does not say.
};

TiffStack stack_described(const QByteArray& description);

}  // namespace ads
