#pragma once

#include "core/formats/pair_list.h"

namespace ads::test {

// A photograph with one object's true mask.
struct OutlinedObject {
  cv::Mat3b rgb;
  cv::Mat1b object;
  cv::Mat1b known;  // All but VOC's void.

  double iou(const cv::Mat1b& mask) const;
};

// ECSSD's last `count` of 800 photographs; the last 100 were not trained on.
std::vector<OutlinedObject> last_of_ecssd(int count);

// SPair-71k's validation pairs, and a row's source object: its class within its box.
PairList spair_validation();
OutlinedObject spair_source(const PairList& list, size_t row);

}  // namespace ads::test
