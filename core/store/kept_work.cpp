#include "core/store/kept_work.h"

#include <QDir>
#include <QFile>
#include <QSet>
#include <QStandardPaths>

#include "core/align/alignment.h"
#include "core/base/files.h"
#include "core/base/version.h"

namespace ads {
namespace {

// Raise it when any kept value's fields change, or an engine's results.
constexpr auto kKeptLayout = "4";
constexpr auto kKeptSuffix = ".kept";
constexpr int kChecksumDigits = 64;

QStringList kept_names(const QDir& folder) {
  return folder.entryList({QString("*") + kKeptSuffix}, QDir::Files, QDir::Time);
}

}  // namespace

KeptWork::KeptWork(QString folder, const EngineInfo& engine, const Method& method)
    : folder_(std::move(folder)),
      settings_(QStringList{kKeptLayout, kVersion, engine.name, engine.revision, engine.features,
                            engine.mask_head, engine.regressors, engine.device, engine.precision,
                            quality_name(method.quality_given()), method.assumptions.text(),
                            QString::number(method.white.value, 'g', 17),
                            method.white.guessed ? "guessed" : ""}
                    .join('\n')) {}

QString KeptWork::cache_folder(const QString& name) {
  return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/ads/" + name;
}

QString KeptWork::name_of(const QString& key) const {
  return sha256((settings_ + '\n' + key).toUtf8()).left(32) + kKeptSuffix;
}

std::optional<QByteArray> KeptWork::find_bytes(const QString& key) const {
  QFile file(QDir(folder_).filePath(name_of(key)));
  if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
  const QByteArray checksum = file.read(kChecksumDigits);
  QByteArray bytes = file.readAll();
  if (sha256(bytes) != checksum) return std::nullopt;
  return bytes;
}

void KeptWork::keep_bytes(const QString& key, const QByteArray& bytes) const {
  make_folder(folder_);
  write_file(QDir(folder_).filePath(name_of(key)), sha256(bytes).toLatin1() + bytes);
}

void KeptWork::keep_only_newest(int count) const {
  QDir folder(folder_);
  for (const QString& name : kept_names(folder).mid(count)) folder.remove(name);
}

void KeptWork::keep_only(const QStringList& keys) const {
  QSet<QString> wanted;
  for (const QString& key : keys) wanted << name_of(key);
  QDir folder(folder_);
  for (const QString& name : kept_names(folder)) {
    if (!wanted.contains(name)) folder.remove(name);
  }
}

void KeptWork::write(QDataStream& stream, const cv::Mat& value) {
  const cv::Mat packed = value.isContinuous() ? value : value.clone();
  stream << value.rows << value.cols << value.type();
  stream.writeRawData(packed.ptr<char>(), static_cast<int>(packed.total() * packed.elemSize()));
}

void KeptWork::read(QDataStream& stream, cv::Mat& value) {
  int rows = 0;
  int columns = 0;
  int type = 0;
  stream >> rows >> columns >> type;
  value.create(rows, columns, type);
  stream.readRawData(value.ptr<char>(), static_cast<int>(value.total() * value.elemSize()));
}

}  // namespace ads
