#pragma once

#include "core/analysis/inspection/reference.h"

// The file NAME.ads-reference; docs/inspection.md gives the format.
namespace ads {

// How the limit is chosen. It is no part of what was learnt, nor of its checksum.
struct LimitChoice {
  double false_alarms = kUsualFalseAlarms;
  std::optional<double> by_hand = {};

  bool operator==(const LimitChoice&) const = default;
};

// What was learnt as bytes, and back. Reading throws an Error that names the cause.
QByteArray reference_body(const Reference& reference);
Reference read_reference_body(const QByteArray& body);
QString reference_checksum(const QByteArray& body);

struct ReferenceFile {
  QByteArray body;
  LimitChoice limit;
};

QByteArray reference_file_bytes(const ReferenceFile& file);
// Checks the version and the checksum. Throws an Error that names the cause.
ReferenceFile parse_reference_file(const QByteArray& bytes);

bool is_reference_path(const QString& path);

}  // namespace ads
