#pragma once

#include "core/image/image_file.h"
#include "core/image/raw_image.h"

namespace ads {

// The picture that `raw` shows, in 8-bit sRGB. `name` appears in warnings.
ImageFile develop(RawImage raw, const QString& name, const White& shared = {});

}  // namespace ads
