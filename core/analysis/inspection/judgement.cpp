#include "core/analysis/inspection/judgement.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/measure/result_json.h"

namespace ads {

QString verdict_name(Verdict verdict) {
  return std::array{"pass", "fail", "unsure"}.at(static_cast<size_t>(verdict));
}

cv::Mat1f PartPictures::map_at_part_size() const {
  cv::Mat1f full;
  // Interpolation would lower the peak, which is the score.
  if (!map.empty()) cv::resize(map, full, part.size(), 0, 0, cv::INTER_NEAREST_EXACT);
  return full;
}

bool is_worse(const Judgement& a, const Judgement& b) {
  const auto key = [](const Judgement& j) {
    return std::pair(j.verdict == Verdict::unsure, j.score.value_or(HUGE_VAL));
  };
  return key(a) > key(b);
}

QJsonObject to_json(const Judgement& judgement, Convention convention) {
  const Measures& measures = judgement.measures[convention];
  QJsonObject cues;
  for (const Cue cue : kCues) {
    const std::optional<double> value = judgement.cues[cue];
    cues[cue_name(cue)] = value ? *value / judgement.limit : QJsonValue();
  }
  return {{"format", "ads verdict"},
          {"version", 1},
          {"image", judgement.image},
          {"verdict", verdict_name(judgement.verdict)},
          {"score", to_json(judgement.score)},
          {"reason", judgement.reason},
          {"limit", judgement.limit},
          {"reference", judgement.reference},
          {"nearest", judgement.nearest},
          {"cues", cues},
          {"findings", to_json(judgement.findings)},
          {"mirrored", measures.pose.mirrored},
          {"confidence", judgement.confidence},
          {"convention", convention_name(convention)},
          {"measures", judgement.score ? to_json(measures) : QJsonValue()}};
}

}  // namespace ads
