#include "core/models/safetensors.h"

#include <bit>
#include <cstring>

#include <QFloat16>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include "core/base/files.h"

namespace ads {
namespace {

static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "Array data is copied as it is stored.");

// The file is a 64-bit header length, a JSON header, and then the arrays' bytes.
constexpr qsizetype kLengthBytes = 8;
constexpr auto kMetadataKey = "__metadata__";

Weights::Array parse_array(const QString& key, const QJsonObject& entry, QByteArrayView data,
                           const QString& name) {
  const QString type = entry["dtype"].toString();
  if (type != "F32" && type != "F16" && type != "BF16") {
    throw cannot_read(name, QString("the array “%1” has the unsupported type “%2”").arg(key, type));
  }
  const auto damaged = [&] {
    return cannot_read(name, QString("the array “%1” is damaged or cut short").arg(key));
  };
  Weights::Array array;
  qint64 count = 1;
  for (const QJsonValueRef side : entry["shape"].toArray()) {
    array.shape.push_back(side.toInteger(-1));
    if (array.shape.back() < 0 || qMulOverflow<qint64>(count, array.shape.back(), &count)) {
      throw damaged();
    }
  }
  const qint64 begin = entry["data_offsets"][0].toInteger(-1);
  const qint64 end = entry["data_offsets"][1].toInteger(-1);
  const qint64 width = type == "F32" ? 4 : 2;
  if (begin < 0 || end < begin || end > data.size() || count > data.size() ||
      end - begin != count * width) {
    throw damaged();
  }
  array.values.resize(count);
  if (count == 0) return array;
  if (type == "F32") {
    std::memcpy(array.values.data(), data.data() + begin, end - begin);
  } else if (type == "BF16") {
    // The upper half of a float.
    for (qint64 i = 0; i < count; ++i) {
      const quint32 half = qFromLittleEndian<quint16>(data.data() + begin + 2 * i);
      array.values[i] = std::bit_cast<float>(half << 16);
    }
  } else {
    const QByteArray aligned = data.sliced(begin, end - begin).toByteArray();
    qFloatFromFloat16(array.values.data(), reinterpret_cast<const qfloat16*>(aligned.data()),
                      count);
  }
  return array;
}

QByteArray array_bytes(const std::vector<float>& values, Stored stored) {
  const qsizetype count = std::ssize(values);
  if (stored == Stored::fp32) return {reinterpret_cast<const char*>(values.data()), 4 * count};
  QByteArray bytes(2 * count, Qt::Uninitialized);
  qFloatToFloat16(reinterpret_cast<qfloat16*>(bytes.data()), values.data(), count);
  return bytes;
}

}  // namespace

Weights parse_safetensors(const QByteArray& bytes, const QString& name) {
  const qint64 length = bytes.size() < kLengthBytes ? -1 : qFromLittleEndian<qint64>(bytes.data());
  const QJsonDocument document = length >= 0 && length <= bytes.size() - kLengthBytes
                                     ? QJsonDocument::fromJson(bytes.sliced(kLengthBytes, length))
                                     : QJsonDocument();
  if (!document.isObject()) throw cannot_read(name, "it is not a safetensors file");

  Weights weights;
  const QJsonObject header = document.object();
  const QByteArrayView data = QByteArrayView(bytes).sliced(kLengthBytes + length);
  for (const QString& key : header.keys()) {
    if (key.endsWith("num_batches_tracked")) continue;
    const QJsonObject entry = header[key].toObject();
    if (key != kMetadataKey) {
      weights.arrays[key.toStdString()] = parse_array(key, entry, data, name);
      continue;
    }
    for (const QString& field : entry.keys()) {
      weights.metadata[field.toStdString()] = entry[field].toString().toStdString();
    }
  }
  return weights;
}

QByteArray to_safetensors(const Weights& weights, Stored stored) {
  QJsonObject metadata;
  for (const auto& [key, value] : weights.metadata) {
    metadata[QString::fromStdString(key)] = QString::fromStdString(value);
  }
  QJsonObject header{{kMetadataKey, metadata}};
  QByteArray data;
  for (const auto& [key, array] : weights.arrays) {
    QJsonArray shape;
    for (const qint64 side : array.shape) shape.append(side);
    const qint64 begin = data.size();
    data.append(array_bytes(array.values, stored));
    header[QString::fromStdString(key)] =
        QJsonObject{{"dtype", stored == Stored::fp16 ? "F16" : "F32"},
                    {"shape", shape},
                    {"data_offsets", QJsonArray{begin, data.size()}}};
  }
  QByteArray text = QJsonDocument(header).toJson(QJsonDocument::Compact);
  text = text.leftJustified((text.size() + 7) / 8 * 8, ' ');
  QByteArray length(kLengthBytes, '\0');
  qToLittleEndian<qint64>(text.size(), length.data());
  return length + text + data;
}

}  // namespace ads
