#pragma once

#include "core/pipeline/loading.h"

// A stage's key is a hash of the key before it and of the choices that the stage reads. A choice
// that is missing from its key here gives stale results. After an empty key, all are empty.
namespace ads {

QString image_key(const ImageSpec& spec, const QString& sha256, const White& white);
// `corrections` are fitted to the images.
QString alignment_key(const LoadedPair& images, const Method& method,
                      const Corrections& corrections);
QString realignment_key(const QString& of_alignment, const Corrections& corrections);
QString correction_key(const QString& of_alignment, const Corrections& corrections);
// A comparison also names its files.
QString comparison_key(const QString& of_correction, const LoadedPair& images,
                       const Method& method);

// These are for the store, whose results outlive the process and its engines.
// A short checksum of the program and the models.
QString maker_key(const EngineInfo& engine);
// All that has been chosen for a pair, but for which files it names.
QString choices_key(const PairSpec& pair);

}  // namespace ads
