#include "core/base/protected_files.h"

#include <filesystem>
#include <optional>

#include <QFile>
#include <QFileInfo>

#include <sys/stat.h>

#include "core/base/files.h"

namespace ads {
namespace {

std::optional<std::pair<quint64, quint64>> device_and_inode(const std::filesystem::path& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return std::pair(facts.st_dev, facts.st_ino);
}

}  // namespace

ProtectedFiles::ProtectedFiles(const QStringList& inputs) {
  for (const QString& input : inputs) add(input);
}

void ProtectedFiles::add(const QString& input) {
  const auto identity = device_and_inode(QFile::encodeName(as_stored(input)).toStdString());
  if (identity) identities_.insert(*identity);
}

bool ProtectedFiles::contains(const QString& path) const {
  if (path.isEmpty()) return false;
  // As it will be once its folders are made: new/../a.png is a.png.
  std::error_code ignored;
  const auto identity = device_and_inode(std::filesystem::weakly_canonical(
      std::filesystem::absolute(QFile::encodeName(path).toStdString(), ignored), ignored));
  return identity && identities_.contains(*identity);
}

void ProtectedFiles::check(const QString& output) const {
  if (contains(output)) {
    throw cannot_write(output, "it is one of the inputs. Choose another name");
  }
}

void ProtectedFiles::prepare(const QString& output) const {
  if (QFileInfo(output).isDir()) throw cannot_write(output, "it is a folder");
  check(output);
  make_folder(QFileInfo(output).path());
}

}  // namespace ads
