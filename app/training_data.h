#pragma once

#include <QStringList>

#include "core/base/protected_files.h"
#include "core/training/mask_views.h"

namespace ads {

// A collection for each of `sources`, less its held-out classes and those of `without`. It tells
// how many photographs each gave.
Collections outlined_photos(const QStringList& sources, const QStringList& without);

// The lists, photographs and masks that a run on them reads.
ProtectedFiles files_of(const QStringList& sources, const Collections& photos);

}  // namespace ads
