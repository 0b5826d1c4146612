#pragma once

#include <QCache>

#include "core/pipeline/pair_spec.h"

// Tells whether a row's files are still those that its numbers were made from.
namespace ads {

// The source, the target and their masks; empty where there is none.
using RowFiles = std::array<QString, 4>;

RowFiles row_files(const BySide<ImageSpec>& images);

// A short text that changes when one of them is rewritten or replaced. It reads none. Empty if one
// is missing.
QString stamps_of_files(const RowFiles& files);

// Gives a short checksum of the files' contents, as the `inputs` column has it. For one thread.
class FileChecksums {
 public:
  // Empty if one cannot be read. `known` has the SHA-256 of images that have been read already.
  QString of(const RowFiles& files, const BySide<QString>& known = {});

 private:
  // Lists use one image in many rows.
  static constexpr int kFilesKept = 10'000;
  QCache<QString, QString> sha256_by_stamp_{kFilesKept};
};

}  // namespace ads
