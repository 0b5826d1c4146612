#pragma once

#include <QByteArray>
#include <QString>

#include "core/nn/weights.h"

namespace ads {

// Reads the F32, F16 and BF16 arrays of a safetensors file, and skips batch normalisation's step
// counts. `name` appears in errors.
Weights parse_safetensors(const QByteArray& bytes, const QString& name);

enum class Stored { fp16, fp32 };
QByteArray to_safetensors(const Weights& weights, Stored stored = Stored::fp16);

}  // namespace ads
