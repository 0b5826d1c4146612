#pragma once

#include <optional>
#include <vector>

#include <QDataStream>
#include <QIODevice>

#include "core/pipeline/pair_spec.h"

namespace ads {

// A folder of results that are slow to work out, each under a key made of all that decides it. One
// that is missing, damaged or of another release is worked out again, so it may be deleted freely.
// Threads and processes may share it.
class KeptWork {
 public:
  // Keys then also depend on the release, the engine, and how the method reads and aligns.
  KeptWork(QString folder, const EngineInfo& engine, const Method& method);

  // Within the user's cache.
  static QString cache_folder(const QString& name);

  // Value has `fields()`, a tuple of references to what is kept.
  template <typename Value>
  std::optional<Value> find(const QString& key) const {
    const std::optional<QByteArray> bytes = find_bytes(key);
    if (!bytes) return std::nullopt;
    QDataStream stream(*bytes);
    Value value;
    std::apply([&](auto&... field) { (read(stream, field), ...); }, value.fields());
    return value;
  }

  // Throws an Error if it cannot be written.
  template <typename Value>
  void keep(const QString& key, Value value) const {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    std::apply([&](const auto&... field) { (write(stream, field), ...); }, value.fields());
    keep_bytes(key, bytes);
  }

  // Deletes all but the `count` that were written last, or all but those with these keys.
  void keep_only_newest(int count) const;
  void keep_only(const QStringList& keys) const;

 private:
  static void write(QDataStream& stream, const cv::Mat& value);
  static void read(QDataStream& stream, cv::Mat& value);

  template <typename Field>
  static void write(QDataStream& stream, const std::vector<Field>& values) {
    stream << quint64{values.size()};
    for (const Field& value : values) write(stream, value);
  }
  template <typename Field>
  static void read(QDataStream& stream, std::vector<Field>& values) {
    quint64 count = 0;
    stream >> count;
    values.resize(count);
    for (Field& value : values) read(stream, value);
  }
  // The rest are Qt's types, or plain numbers and structures of them.
  template <typename Field>
    requires(!std::is_base_of_v<cv::Mat, Field>)
  static void write(QDataStream& stream, const Field& value) {
    if constexpr (std::is_trivially_destructible_v<Field>) {
      stream.writeRawData(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      stream << value;
    }
  }
  template <typename Field>
    requires(!std::is_base_of_v<cv::Mat, Field>)
  static void read(QDataStream& stream, Field& value) {
    if constexpr (std::is_trivially_destructible_v<Field>) {
      stream.readRawData(reinterpret_cast<char*>(&value), sizeof value);
    } else {
      stream >> value;
    }
  }

  QString name_of(const QString& key) const;
  std::optional<QByteArray> find_bytes(const QString& key) const;
  void keep_bytes(const QString& key, const QByteArray& bytes) const;

  QString folder_;
  QString settings_;
};

}  // namespace ads
