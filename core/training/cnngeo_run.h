#pragma once

#include <QStringList>

#include "core/nn/cnngeo_training.h"

namespace ads {

// A whole run of training for the cnngeo engine.
struct CnngeoRun {
  QStringList photos = {};
  Weights backbone = {};
  int rounds = 4;
  int steps = 1000;          // In a round, for each regressor.
  int photos_at_once = 400;  // In a round.
  int seed = 1;
  Runtime runtime = {};
  // Written after each round. If it is there at the start, training goes on from it.
  QString checkpoint_path = {};

  std::function<void(const QString& message)> tell = {};
  // Work is counted in steps, with a photograph as several.
  std::function<void(qint64 done, qint64 total)> progress = {};
};

// Returns the regressors. Throws an Error if there are too few photographs, if one cannot be read,
// or if the checkpoint is of another run.
Weights train_cnngeo(const CnngeoRun& run);

}  // namespace ads
