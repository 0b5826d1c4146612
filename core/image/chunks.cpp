#include "core/image/chunks.h"

#include <QtEndian>

namespace ads {

// WebP's chunks are a name, a length and data padded to an even size. PNG's are a length, a name,
// data and a checksum.
QByteArrayView find_chunk(const QByteArray& file, const char* name) {
  const bool webp = file.startsWith("RIFF");
  for (qsizetype at = webp ? 12 : 8; at + 8 <= file.size();) {
    const char* header = file.constData() + at;
    const qsizetype length =
        webp ? qFromLittleEndian<quint32>(header + 4) : qFromBigEndian<quint32>(header);
    if (length > file.size() - at - 8) break;
    if (qstrnicmp(webp ? header : header + 4, name, 4) == 0) return {header + 8, length};
    at += 8 + length + (webp ? length % 2 : 4);
  }
  return {};
}

}  // namespace ads
