#pragma once

#include <QJsonObject>

#include "core/evaluate/evaluation.h"

namespace ads {

// Every score that a list's ground truth allows, for people and for programs.
struct ScoreReport {
  QString text;
  QJsonObject json;
};

ScoreReport report_scores(const PairList& list, const PairResults& results, Convention convention,
                          PckLength length);

}  // namespace ads
