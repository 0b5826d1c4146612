#pragma once

#include <QJsonObject>

#include "core/analysis/inspection/cues.h"
#include "core/measure/comparison.h"

namespace ads {

enum class Verdict { pass, fail, unsure };

QString verdict_name(Verdict verdict);

// The numbers and words of one part's inspection.
struct Judgement {
  QString image;
  Verdict verdict = Verdict::unsure;
  QString reason = {};
  std::optional<double> score = {};    // 1 is the limit. None for what cannot be read or seen.
  std::vector<Finding> findings = {};  // In the part's pixels, with strengths on the score's scale.
  MeasuresByConvention measures = {};  // Against the exemplar.
  double confidence = 0;
  MaskOrigin mask_origin = MaskOrigin::automatic;
  double anomaly = 0;    // The score, before it is divided by the limit.
  CueValues cues = {};   // On the anomaly's scale.
  QString nearest = {};  // The name of the good part that is most like it.
  double limit = 1;
  QString reference = {};  // Its checksum.

  auto fields() {
    return std::tie(image, verdict, reason, score, findings, measures, confidence, mask_origin,
                    anomaly, cues, nearest, limit, reference);
  }
};

// What a part was judged by, to be shown. All is empty for a file that cannot be read.
struct PartPictures {
  cv::Mat3b part;
  cv::Mat3b nearest;
  // It spans the part's picture, at a size of its own. Its highest value is the score.
  cv::Mat1f map;
  cv::Mat1b judged;  // Likewise. 0 where regions leave the picture out.

  cv::Mat1f map_at_part_size() const;
};

// Unreadable files, then the other unsure ones, then by score.
bool is_worse(const Judgement& a, const Judgement& b);

// docs/inspection.md describes it.
QJsonObject to_json(const Judgement& judgement, Convention convention);

}  // namespace ads
