#include "core/store/result_store.h"

#include <mutex>

#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <sqlite3.h>

#include "core/base/files.h"

namespace ads {
namespace {

// The file, open for one transaction. Nothing outlasts that, so it does not matter if the file is
// deleted or replaced in between. It has a rollback journal and no write-ahead log, which would
// need memory that all its users share, and so could not serve on a network's disk.
class Transaction {
 public:
  // To note a use is not worth waiting for.
  enum class Access { read, note_use, write };

  Transaction(const QString& path, Access access) : path_(path), access_(access), lock_(turns()) {
    constexpr int kPatienceMilliseconds = 1000;
    note(sqlite3_open(QFile::encodeName(path).constData(), &database_));
    sqlite3_busy_timeout(database_, access == Access::note_use ? 0 : kPatienceMilliseconds);
    // What a loss of power spoils fails its checksum.
    run("PRAGMA synchronous = OFF");
    // So that the file shrinks with a lower limit.
    if (access == Access::write && QFileInfo(path).size() == 0) run("PRAGMA auto_vacuum = FULL");
    run(access == Access::read ? "BEGIN" : "BEGIN IMMEDIATE");
  }
  Q_DISABLE_COPY_MOVE(Transaction)

  ~Transaction() {
    run("COMMIT");
    sqlite3_close(database_);
    // Damage to the header or the schema shows only when the file is written.
    const bool refuses =
        access_ == Access::write && QFileInfo(path_).isWritable() &&
        (status_ == SQLITE_ERROR || status_ == SQLITE_READONLY || status_ == SQLITE_CONSTRAINT);
    if (status_ == SQLITE_CORRUPT || status_ == SQLITE_NOTADB || refuses) QFile::remove(path_);
  }

  // The first cell that `sql` gives. After a failure, nothing more is run.
  std::optional<QByteArray> run(const QByteArray& sql, const QByteArrayList& values = {}) {
    sqlite3_stmt* statement = nullptr;
    if (failed() || !note(sqlite3_prepare_v2(database_, sql.constData(), -1, &statement, nullptr)))
      return std::nullopt;
    for (int i = 0; i < values.size(); ++i)
      sqlite3_bind_blob64(statement, i + 1, values[i].constData(), values[i].size(), nullptr);
    std::optional<QByteArray> cell;
    if (note(sqlite3_step(statement)) && status_ == SQLITE_ROW) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, 0));
      cell.emplace(bytes, sqlite3_column_bytes(statement, 0));
    }
    sqlite3_finalize(statement);
    return cell;
  }

 private:
  // SQLite's own way to wait is to sleep and try again.
  static std::mutex& turns() {
    static std::mutex mutex;
    return mutex;
  }
  bool failed() const { return status_ != SQLITE_OK && status_ < SQLITE_ROW; }
  bool note(int status) {
    status_ = status;
    return !failed();
  }

  QString path_;
  Access access_;
  std::scoped_lock<std::mutex> lock_;
  sqlite3* database_ = nullptr;
  int status_ = SQLITE_OK;
};

constexpr int kChecksumBytes = 64;
constexpr auto kNextUse = "(SELECT ifnull(max(used), 0) + 1 FROM results)";

// Of the key too, so that no damage to the file can give one key another's value.
QByteArray entry_checksum(const QString& key, const QByteArray& value) {
  return sha256(key.toUtf8() + sha256(value).toLatin1()).toLatin1();
}

}  // namespace

ResultStore ResultStore::of_user() {
  const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
  const QString folder = qEnvironmentVariable("ADS_STORE");
  const QString size = qEnvironmentVariable("ADS_STORE_MB", "2000");
  bool numeric = false;
  const qint64 megabytes = size.toUInt(&numeric);
  if (!numeric) throw Error("ADS_STORE_MB takes a whole number of megabytes, not “" + size + "”.");
  return {QDir(folder.isEmpty() ? cache + "/ads" : folder).absoluteFilePath("ads-results.sqlite"),
          megabytes * 1'000'000};
}

std::optional<QByteArray> ResultStore::find(const QString& key) const {
  if (!keeps() || !QFileInfo::exists(path_)) return std::nullopt;
  const QByteArray name = sha256(key.toUtf8()).toLatin1();
  const auto entry = Transaction(path_, Transaction::Access::read)
                         .run("SELECT entry FROM results WHERE key = ?", {name});
  if (!entry) return std::nullopt;
  QByteArray value = entry->mid(kChecksumBytes);
  if (!entry->startsWith(entry_checksum(key, value))) return std::nullopt;
  Transaction(path_, Transaction::Access::note_use)
      .run(QByteArray("UPDATE results SET used = ") + kNextUse + " WHERE key = ?", {name});
  return value;
}

void ResultStore::keep(const QString& key, const QByteArray& value) const {
  if (value.size() >= most_bytes_ / 2) return;
  const QByteArrayList row{sha256(key.toUtf8()).toLatin1(), entry_checksum(key, value) + value};
  QDir().mkpath(QFileInfo(path_).path());
  Transaction file(path_, Transaction::Access::write);
  file.run("CREATE TABLE IF NOT EXISTS results (key PRIMARY KEY, used, entry)");
  file.run("CREATE INDEX IF NOT EXISTS by_use ON results (used)");
  const QByteArray make_room =
      "DELETE FROM results WHERE used = (SELECT min(used) FROM results) AND "
      "(SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
      "pragma_freelist_count, pragma_page_size) > " +
      QByteArray::number(most_bytes_ - value.size()) + " RETURNING used";
  while (file.run(make_room)) continue;
  file.run(QByteArray("REPLACE INTO results (key, used, entry) VALUES (?, ") + kNextUse + ", ?)",
           row);
}

}  // namespace ads
