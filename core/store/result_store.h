#pragma once

#include <optional>

#include <QString>

namespace ads {

// Results that are slow to work out, each under a key made of all that decides it, in one SQLite
// file. Beyond its size, those that were used longest ago are dropped.
//
// No call fails: whatever is wrong with the file, a result is only not found, or not kept. Threads
// and processes may share it, and it may be deleted at any time.
class ResultStore {
 public:
  ResultStore() = default;  // Keeps nothing.
  ResultStore(QString path, qint64 most_bytes) : path_(std::move(path)), most_bytes_(most_bytes) {}

  // In the user's cache, or as ADS_STORE and ADS_STORE_MB say. Throws an Error if the latter is no
  // number.
  static ResultStore of_user();

  bool keeps() const { return most_bytes_ > 0; }
  std::optional<QByteArray> find(const QString& key) const;
  void keep(const QString& key, const QByteArray& value) const;

 private:
  QString path_;
  qint64 most_bytes_ = 0;
};

}  // namespace ads
