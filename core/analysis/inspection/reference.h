#pragma once

#include "core/analysis/inspection/patch_model.h"
#include "core/analysis/inspection/place_model.h"
#include "core/pipeline/pair_spec.h"

namespace ads {

struct GoodPart {
  QString name;        // Within its folder.
  cv::Mat3b photo;     // Small, to be shown beside a part.
  double anomaly = 0;  // With itself left out.
};

// All that is learnt from good parts. It holds no path, so that any machine can judge by it.
struct Reference {
  Method method;  // With the white that the good parts share.
  QString model;  // The name and revision of the network, if there is one.
  // The good part that all are aligned to, as a picture with its object's mask.
  ImageSpec exemplar;
  PartFrame frame;
  std::vector<GoodPart> good;
  PatchModel patches;
  PlaceModel places;
  std::vector<size_t> place_parts;  // The good part of each of the places' pictures.
  CueValues tolerances;
  bool either_hand = false;  // Good parts come mirrored too.
  QStringList warnings;

  // Nearly all good parts could be aligned. Then a part that cannot is still compared place by
  // place, under the best warp that was found.
  bool aligns() const { return patches.empty() || 10 * place_parts.size() >= 9 * good.size(); }
};

inline QString model_name(const EngineInfo& engine) {
  return (engine.model + ' ' + engine.revision).trimmed();
}

}  // namespace ads
