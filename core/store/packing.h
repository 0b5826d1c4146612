#pragma once

#include <tuple>

#include <QDataStream>
#include <QIODevice>

#include <opencv2/core.hpp>

namespace ads {

// A value as the bytes that the store keeps. They are read only by the build that wrote them. A
// structure is either plain numbers, or has fields(), a tuple of references to all its members.
class Packing {
 public:
  template <typename Value>
  static QByteArray bytes_of(Value value) {
    QByteArray bytes;
    Packing(bytes, QIODevice::WriteOnly).pass(value);
    return bytes;
  }

  template <typename Value>
  static Value value_of(QByteArray bytes) {
    Value value;
    Packing(bytes, QIODevice::ReadOnly).pass(value);
    return value;
  }

 private:
  Packing(QByteArray& bytes, QIODevice::OpenMode mode)
      : stream_(&bytes, mode), reading_(mode == QIODevice::ReadOnly) {}

  // Writes the value, or reads it.
  template <typename Value>
  void pass(Value& value) {
    if constexpr (requires { value.fields(); }) {
      std::apply([this](auto&... field) { (this->pass(field), ...); }, value.fields());
    } else if constexpr (std::is_trivially_destructible_v<Value>) {
      pass_bytes(&value, sizeof value);
    } else if constexpr (std::is_base_of_v<cv::Mat, Value>) {
      cv::Size size = value.size();
      pass(size);
      if (reading_ || !value.isContinuous()) value = reading_ ? Value(size) : value.clone();
      pass_bytes(value.data, value.total() * sizeof(typename Value::value_type));
    } else if constexpr (std::is_same_v<Value, QString>) {
      reading_ ? stream_ >> value : stream_ << value;
    } else if constexpr (requires { value.has_value(); }) {
      bool present = value.has_value();
      pass(present);
      if (present) pass(value ? *value : value.emplace());
    } else {
      auto count = value.size();
      pass(count);
      if constexpr (requires { value.resize(count); }) value.resize(count);
      for (auto& element : value) pass(element);
    }
  }

  void pass_bytes(void* data, size_t size) {
    auto* bytes = static_cast<char*>(data);
    reading_ ? stream_.readRawData(bytes, static_cast<int>(size))
             : stream_.writeRawData(bytes, static_cast<int>(size));
  }

  QDataStream stream_;
  bool reading_;
};

}  // namespace ads
