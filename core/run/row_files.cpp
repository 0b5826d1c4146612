#include "core/run/row_files.h"

#include <QFile>

#include <sys/stat.h>

#include "core/base/files.h"

namespace ads {
namespace {

constexpr int kChecksumDigits = 15;

// Not through Qt, whose times are in milliseconds and take long to make.
QByteArray file_stamp_bytes(const QString& path) {
  struct stat status{};
  if (stat(QFile::encodeName(path).constData(), &status) != 0) return {};
  const std::array<qint64, 4> parts{status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
                                    static_cast<qint64>(status.st_ino)};
  return {reinterpret_cast<const char*>(parts.data()), sizeof(parts)};
}

}  // namespace

RowFiles row_files(const BySide<ImageSpec>& images) {
  return {images.source.path, images.target.path, images.source.mask.path, images.target.mask.path};
}

QString stamps_of_files(const RowFiles& files) {
  QByteArray all;
  for (const QString& path : files) {
    if (path.isEmpty()) continue;
    const QByteArray stamp = file_stamp_bytes(path);
    if (stamp.isEmpty()) return {};
    all += stamp;
  }
  return sha256(all).left(kChecksumDigits);
}

QString FileChecksums::of(const RowFiles& files, const BySide<QString>& known) {
  QStringList sums{known.source, known.target, {}, {}};
  for (int i = 0; i < sums.size(); ++i) {
    if (files.at(i).isEmpty() || !sums[i].isEmpty()) continue;
    const QString key = files.at(i) + QString::fromLatin1(file_stamp_bytes(files.at(i)));
    if (const QString* kept = sha256_by_stamp_.object(key)) {
      sums[i] = *kept;
      continue;
    }
    try {
      sums[i] = sha256_of_file(files.at(i));
    } catch (const Error&) {
      return {};
    }
    sha256_by_stamp_.insert(key, new QString(sums[i]));
  }
  // The letter keeps a spreadsheet from reading it as a number.
  return 'i' + sha256(sums.join(',').toLatin1()).left(kChecksumDigits);
}

}  // namespace ads
