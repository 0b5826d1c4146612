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

}  // namespace ads
