#pragma once

#include <QByteArray>
#include <QStringList>

#include "core/base/error.h"

class QFile;

namespace ads {

Error cannot_read(const QString& path, const QString& cause);
Error cannot_write(const QString& path, const QString& cause);

// `path` as the disk spells it. An é is one character as typed and two as macOS stores it, and the
// two look alike.
QString as_stored(const QString& path);

// Each of these throws an Error that names the path and the cause.
void open_for_reading(QFile& file);
QByteArray read_file(const QString& path);
void make_folder(const QString& path);

// Atomic: after a failure or a kill, the file that was there is intact.
void write_file(const QString& path, const QByteArray& bytes);

// In lower-case hexadecimal.
QString sha256(const QByteArray& bytes);
// The same of a file of any size, which is never held whole. The process reads a file again only
// once its stamp has changed.
QString sha256_of_file(const QString& path);

// These two tell whether files have changed. Empty paths are passed over, and the result is empty
// if a file is missing.
// A short text that changes when one of them is rewritten or replaced. It reads none.
QString stamps_of_files(const QStringList& paths);
// A short checksum of their contents, as the `inputs` column has it.
QString checksum_of_files(const QStringList& paths);

}  // namespace ads
