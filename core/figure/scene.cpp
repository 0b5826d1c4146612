#include "core/figure/scene.h"

#include <algorithm>
#include <cmath>

#include <QFileInfo>

namespace ads {

Scene scene_of(const Inputs& inputs) {
  Scene scene;
  scene.source = Photo(inputs.source.image.rgb);
  scene.target = Photo(inputs.target.image.rgb);
  scene.source_name = QFileInfo(inputs.source.name).fileName();
  scene.target_name = QFileInfo(inputs.target.name).fileName();
  return scene;
}

Scene scene_of(const Comparison& comparison, const FindingEdits& edits) {
  Scene scene = scene_of(comparison.inputs);
  scene.comparison = edited(std::make_shared<const Comparison>(comparison), edits);
  scene.finding_edits = edits;
  return scene;
}

std::vector<Match> paired_keypoints(const std::vector<Point>& in_source,
                                    const std::vector<Point>& in_target) {
  std::vector<Match> pairs;
  for (size_t i = 0; i < std::min(in_source.size(), in_target.size()); ++i) {
    if (!std::isnan(in_source[i].x + in_target[i].x)) pairs.push_back({in_target[i], in_source[i]});
  }
  return pairs;
}

}  // namespace ads
