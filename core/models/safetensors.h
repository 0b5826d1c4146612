#pragma once

#include <QByteArray>
#include <QString>

#include "core/models/weights.h"

namespace ads {

// Reads the F32 and F16 arrays of a safetensors file. `name` appears in errors.
Weights parse_safetensors(const QByteArray& bytes, const QString& name);

// Stores every array as F16.
QByteArray to_safetensors(const Weights& weights);

}  // namespace ads
