#pragma once

#include "core/analysis/atlas/atlas.h"

namespace ads {

// The object that is meant, or a part of one, shown on one image.
struct ShownRegion {
  QString path;
  Mask mask;  // Never empty.

  QString checksum() const { return checksum_of_files({path}) + sha256_of(mask); }
};

// The mean shape and appearance of a few of `paths`, evenly spaced. They are first aligned to the
// region's image, or else to the most typical, and any that do not fit it are left out.
Atlas build_atlas(const Runner& runner, const QStringList& paths,
                  const std::optional<ShownRegion>& region, const Method& method);

// What such a template would take for the object in the image at `path`, without a region. It is
// empty if that image does not fit.
Mask automatic_object(const Runner& runner, const QStringList& paths, const QString& path,
                      const Method& method);

}  // namespace ads
