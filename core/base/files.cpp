#include "core/base/files.h"

#include <filesystem>
#include <memory>
#include <mutex>

#include <QCache>
#include <QFile>
#include <QFileInfo>

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/stat.h>

#include "core/base/file_writer.h"

namespace ads {
namespace {

constexpr int kShortDigits = 15;

// Not through Qt, whose times are in milliseconds and take long to make.
QByteArray stamp_bytes(const struct stat& status) {
  const std::array<qint64, 4> parts{status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
                                    static_cast<qint64>(status.st_ino)};
  return {reinterpret_cast<const char*>(parts.data()), sizeof(parts)};
}

QString sha256_of_content(QFile& file) {
  constexpr qint64 kChunkBytes = 1 << 18;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  if (!hash || EVP_DigestInit(hash.get(), EVP_sha256()) == 0) throw std::bad_alloc();
  for (QByteArray chunk; !(chunk = file.read(kChunkBytes)).isEmpty();) {
    EVP_DigestUpdate(hash.get(), chunk.constData(), chunk.size());
  }
  if (file.error() != QFile::NoError) throw cannot_read(file.fileName(), file.errorString());
  QByteArray digest(SHA256_DIGEST_LENGTH, '\0');
  EVP_DigestFinal(hash.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return QString::fromLatin1(digest.toHex());
}

}  // namespace

Error cannot_read(const QString& path, const QString& cause) {
  return Error(QString("Cannot read “%1”: %2.").arg(path, cause));
}

Error cannot_write(const QString& path, const QString& cause) {
  return Error(QString("Cannot write “%1”: %2.").arg(path, cause));
}

QString as_stored(const QString& path) {
  constexpr auto kComposed = QString::NormalizationForm_C;
  constexpr auto kDecomposed = QString::NormalizationForm_D;
  const bool plain =
      path.normalized(kComposed) == path.normalized(kDecomposed) && !path.contains(QChar::Nbsp);
  if (plain || QFileInfo::exists(path)) return path;
  const qsizetype slash = path.lastIndexOf('/');
  const QString folder = slash < 0 ? QString() : as_stored(path.first(slash)) + '/';
  const QString name = path.sliced(slash + 1);
  for (const QString& form : {name, name.normalized(kDecomposed), name.normalized(kComposed),
                              QString(name).replace(QChar::Nbsp, ' ')}) {
    if (QFileInfo::exists(folder + form)) return folder + form;
  }
  return path;
}

void open_for_reading(QFile& file) {
  file.setFileName(as_stored(file.fileName()));
  const QFileInfo info(file.fileName());
  if (!info.exists() && file.fileName().contains(QChar::ReplacementCharacter)) {
    throw cannot_read(file.fileName(),
                      "its name is not UTF-8. Rename it, or save the list that names it as UTF-8");
  }
  if (!info.exists()) throw cannot_read(file.fileName(), "there is no such file");
  if (info.isDir()) throw cannot_read(file.fileName(), "it is a folder");
  // Opening a pipe would block, and a device may never end.
  if (!info.isFile()) throw cannot_read(file.fileName(), "it is not a regular file");
  if (!file.open(QIODevice::ReadOnly)) throw cannot_read(file.fileName(), file.errorString());
}

QByteArray read_file(const QString& path) {
  QFile file(path);
  open_for_reading(file);
  QByteArray bytes = file.readAll();
  if (file.error() != QFile::NoError) throw cannot_read(path, file.errorString());
  return bytes;
}

void make_folder(const QString& path) {
  std::error_code error;  // QDir::mkpath does not give the cause.
  std::filesystem::create_directories(QFile::encodeName(path).toStdString(), error);
  if (error) throw cannot_write(path, QString::fromStdString(error.message()));
}

void write_file(const QString& path, const QByteArray& bytes) {
  FileWriter file(path);
  file.write(bytes);
  file.commit();
}

QString sha256(const QByteArray& bytes) {
  // OpenSSL uses the CPU's SHA instructions, so a model can be checked at every start.
  QByteArray digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.constData()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return QString::fromLatin1(digest.toHex());
}

QString sha256_of_file(const QString& path) {
  // A file system's clock may be this coarse, so a younger file can change and keep its stamp.
  constexpr int kSettledSeconds = 2;
  constexpr int kFilesKnown = 50'000;
  static std::mutex mutex;
  static QCache<QByteArray, QString> known(kFilesKnown);

  QFile file(path);
  open_for_reading(file);
  struct stat status{};
  const bool settled =
      fstat(file.handle(), &status) == 0 && time(nullptr) - status.st_ctime > kSettledSeconds;
  const QByteArray key = stamp_bytes(status) + path.toUtf8();
  std::unique_lock lock(mutex);
  if (const QString* checksum = known.object(key)) return *checksum;
  lock.unlock();
  QString checksum = sha256_of_content(file);
  lock.lock();
  if (settled) known.insert(key, new QString(checksum));
  return checksum;
}

QString stamps_of_files(const QStringList& paths) {
  QByteArray all;
  for (const QString& path : paths) {
    if (path.isEmpty()) continue;
    struct stat status{};
    if (stat(QFile::encodeName(path).constData(), &status) != 0) return {};
    all += stamp_bytes(status);
  }
  return sha256(all).left(kShortDigits);
}

QString checksum_of_files(const QStringList& paths) {
  QStringList sums;
  try {
    for (const QString& path : paths) sums << (path.isEmpty() ? path : sha256_of_file(path));
  } catch (const Error&) {
    return {};
  }
  // The letter keeps a spreadsheet from reading it as a number.
  return 'i' + sha256(sums.join(',').toLatin1()).left(kShortDigits);
}

}  // namespace ads
