#pragma once

#include <QFile>
#include <QSaveFile>

namespace ads {

// Writes a file in parts. It appears at commit(), whole; after a failure or a kill before that,
// the file that was there is intact. Each call throws an Error that names the path and the cause.
class FileWriter {
 public:
  explicit FileWriter(const QString& path);

  void write(QByteArrayView bytes);
  // Makes sure that all is on the disk. commit() does so too.
  void sync();
  void commit();

 private:
  QSaveFile file_;
  bool synced_ = false;
};

// Writes all of `bytes` to an open file, unbuffered, or throws an Error that gives `name`.
void write_all(int descriptor, QByteArrayView bytes, const QString& name);
// Likewise, and after a failure the file ends where it did.
void append_whole(QFile& file, QByteArrayView bytes, const QString& name);

}  // namespace ads
