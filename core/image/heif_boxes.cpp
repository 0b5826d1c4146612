#include "core/image/heif_boxes.h"

#include <algorithm>
#include <set>
#include <vector>

namespace ads {
namespace {

constexpr int kBoxHeader = 8;  // A size and a type.
constexpr int kBoxVersion = 4;

// 0 beyond the end.
quint32 big_endian_at(QByteArrayView bytes, qsizetype at, int width = 4) {
  quint32 number = 0;
  if (at + width > bytes.size()) return 0;
  for (const char byte : bytes.sliced(at, width)) number = number << 8 | static_cast<uchar>(byte);
  return number;
}

QByteArray big_endian_bytes(size_t number, int width = 4) {
  QByteArray bytes;
  while (width-- > 0) bytes += static_cast<char>(number >> 8 * width);
  return bytes;
}

// The whole boxes that follow one another from `at`.
std::vector<QByteArrayView> boxes_in(QByteArrayView bytes, qsizetype at) {
  std::vector<QByteArrayView> boxes;
  while (true) {
    qsizetype size = big_endian_at(bytes, at);
    if (size == 1) size = big_endian_at(bytes, at + 12);  // The low half of a long size.
    if (size < kBoxHeader || size > bytes.size() - at) return boxes;
    boxes.push_back(bytes.sliced(at, size));
    at += size;
  }
}

QByteArray type_of_box(QByteArrayView box) {
  return box.sliced(4, 4).toByteArray();
}

QByteArrayView box_in(QByteArrayView bytes, qsizetype at, const char* type) {
  for (const QByteArrayView box : boxes_in(bytes, at)) {
    if (type_of_box(box) == type) return box;
  }
  return {};
}

QByteArrayView box_in_meta(const QByteArray& file, const char* type) {
  return box_in(box_in(file, 0, "meta"), kBoxHeader + kBoxVersion, type);
}

QByteArrayView item_properties(const QByteArray& file) {
  return box_in(box_in_meta(file, "iprp"), kBoxHeader, "ipco");
}

QByteArray box_of(const QByteArray& type, const QByteArray& content) {
  return big_endian_bytes(kBoxHeader + content.size()) + type + content;
}

int item_id_width(QByteArrayView box) {
  return big_endian_at(box, kBoxHeader, 1) == 0 ? 2 : 4;
}

// A reference has the item that it is from, a count of two bytes, and then these.
std::vector<quint32> targets_of(QByteArrayView reference, int width) {
  std::vector<quint32> items;
  for (qsizetype at = kBoxHeader + width + 2; at + width <= reference.size(); at += width) {
    items.push_back(big_endian_at(reference, at, width));
  }
  return items;
}

}  // namespace

void drop_references_to_other_items(QByteArray& file) {
  constexpr int kContent = kBoxHeader + kBoxVersion;
  const QByteArrayView primary = box_in_meta(file, "pitm");
  const QByteArrayView table = box_in_meta(file, "iref");
  if (primary.size() < kContent || table.size() < kContent) return;
  const quint32 main = big_endian_at(primary, kContent, item_id_width(primary));
  const int width = item_id_width(table);
  const std::vector<QByteArrayView> references = boxes_in(table, kContent);

  std::set<quint32> shown{main};
  for (const QByteArrayView reference : references) {
    if (type_of_box(reference) != "dimg" || big_endian_at(reference, kBoxHeader, width) != main) {
      continue;
    }
    for (const quint32 tile : targets_of(reference, width)) shown.insert(tile);
  }
  QByteArray kept = table.sliced(kBoxHeader, kBoxVersion).toByteArray();
  for (const QByteArrayView reference : references) {
    const QByteArray type = type_of_box(reference);
    if (type != "auxl" && type != "cdsc" && type != "thmb") {
      kept += reference.toByteArray();
      continue;
    }
    QByteArray items;
    for (const quint32 item : targets_of(reference, width)) {
      if (shown.contains(item)) items += big_endian_bytes(item, width);
    }
    if (items.isEmpty()) continue;
    kept += box_of(type, reference.sliced(kBoxHeader, width).toByteArray() +
                             big_endian_bytes(items.size() / width, 2) + items);
  }

  // The file's offsets must hold, so the bytes that are saved pad `pitm`, where readers skip them.
  const QByteArray shorter = box_of("iref", kept);
  const QByteArray longer = box_of("pitm", primary.sliced(kBoxHeader).toByteArray() +
                                               QByteArray(table.size() - shorter.size(), '\0'));
  const qsizetype table_at = table.data() - file.constData();
  qsizetype primary_at = primary.data() - file.constData();
  if (primary_at > table_at) primary_at -= table.size() - shorter.size();
  file.replace(table_at, table.size(), shorter).replace(primary_at, primary.size(), longer);
}

bool heif_is_monochrome(const QByteArray& file) {
  return std::ranges::none_of(boxes_in(item_properties(file), kBoxHeader), [](QByteArrayView box) {
    // AV1's configuration has a flag for it, and HEVC's a chroma format of 0.
    if (type_of_box(box) == "av1C") return (big_endian_at(box, kBoxHeader + 2, 1) & 0x10) == 0;
    return type_of_box(box) == "hvcC" && (big_endian_at(box, kBoxHeader + 16, 1) & 3) != 0;
  });
}

cv::Size2d heif_density(const QByteArray& file) {
  const QByteArrayView spacing = box_in(item_properties(file), kBoxHeader, "pasp");
  return cv::Size2d(big_endian_at(spacing, kBoxHeader + 4), big_endian_at(spacing, kBoxHeader));
}

}  // namespace ads
