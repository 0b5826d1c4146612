#include "core/formats/text_lines.h"

#include <QFile>
#include <QFileInfo>
#include <QTextStream>

#include "core/base/files.h"

namespace ads {
namespace {

QStringList lines_of(QString text) {
  // Where files were joined, each one's byte-order mark starts a line.
  QStringList lines =
      text.remove(QChar::ByteOrderMark).replace("\r\n", "\n").replace('\r', '\n').split('\n');
  for (QString& line : lines) line = line.trimmed();
  return lines;
}

}  // namespace

QStringList read_lines(const QString& path) {
  constexpr qint64 kMostMegabytes = 100;
  QFile file(path);
  open_for_reading(file);
  if (file.size() > kMostMegabytes * 1'000'000) {
    throw cannot_read(path, QString("it is over %1 MB. Split it").arg(kMostMegabytes));
  }
  return lines_of(QTextStream(&file).readAll());
}

QString first_line(const QString& path) {
  constexpr qint64 kWithinCharacters = 1000;
  QFile file(path);
  if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return {};
  return lines_of(QTextStream(&file).read(kWithinCharacters).trimmed()).front();
}

}  // namespace ads
