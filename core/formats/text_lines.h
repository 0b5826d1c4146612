#pragma once

#include <QStringList>

namespace ads {

// A text file's lines, whatever their ends, without the spaces around them. The text is UTF-8, or
// what its byte-order mark says. Throws an Error that names the file and the cause.
QStringList read_lines(const QString& path);

// The first of them that is not blank, without reading far. Empty for anything but a readable file.
QString first_line(const QString& path);

}  // namespace ads
