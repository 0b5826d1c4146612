#pragma once

#include <QJsonObject>

#include "core/evaluate/evaluation.h"

namespace ads {

// An evaluation, for people and for programs.
struct ScoreReport {
  QString text;
  QJsonObject json;
};

// Adds every score that the list's ground truth and the retrials allow. Where the list tells them
// apart, the pairs seen from the same side are also scored on their own.
void add_scores(ScoreReport& report, const QString& engine, const PairList& list,
                const PairResults& results, const std::vector<Retrial>& retrials,
                Convention convention);

}  // namespace ads
