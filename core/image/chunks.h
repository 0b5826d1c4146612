#pragma once

#include <QByteArray>

namespace ads {

// The data of the first chunk of a PNG or WebP `file` with that name in any case, in place; or
// null.
QByteArrayView find_chunk(const QByteArray& file, const char* name);

}  // namespace ads
