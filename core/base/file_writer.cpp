#include "core/base/file_writer.h"

#include <cerrno>

#include <QFileInfo>

#include <unistd.h>

#include "core/base/files.h"

namespace ads {

FileWriter::FileWriter(const QString& path) : file_(path) {
  const QFileInfo old(path);
  if (old.isDir()) throw cannot_write(path, "it is a folder");
  // Or a device or a pipe would be replaced by a file.
  if (old.exists() && !old.isFile()) throw cannot_write(path, "it is not a regular file");
  if (!file_.open(QIODevice::WriteOnly)) throw cannot_write(path, file_.errorString());
}

void FileWriter::write(QByteArrayView bytes) {
  synced_ = false;
  write_all(file_.handle(), bytes, file_.fileName());
}

void FileWriter::sync() {
  // A network's disk may report only now that it is full. Qt ignores the answer.
  if (fdatasync(file_.handle()) != 0 && errno != EINVAL) {
    throw cannot_write(file_.fileName(), qt_error_string());
  }
  synced_ = true;
}

void FileWriter::commit() {
  if (!synced_) sync();
  if (!file_.commit()) throw cannot_write(file_.fileName(), file_.errorString());
}

// Not through Qt, which loses the cause of a short write.
void write_all(int descriptor, QByteArrayView bytes, const QString& name) {
  while (!bytes.isEmpty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw cannot_write(name, qt_error_string());
    if (written > 0) bytes = bytes.sliced(written);
  }
}

void append_whole(QFile& file, QByteArrayView bytes, const QString& name) {
  const qint64 before = file.size();
  try {
    write_all(file.handle(), bytes, name);
  } catch (const Error&) {
    file.resize(before);
    throw;
  }
}

}  // namespace ads
