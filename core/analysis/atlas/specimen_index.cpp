#include "core/analysis/atlas/specimen_index.h"

#include <QDir>

#include "core/base/files.h"
#include "core/formats/image_folder.h"

namespace ads {
namespace {

bool file_has_content(const QString& path, const QString& hash) {
  const QFileInfo file(path);
  return file.isFile() && file.isReadable() && (hash.isEmpty() || sha256_of_file(path) == hash);
}

}  // namespace

SpecimenIndex::SpecimenIndex(const ShapeCollection& collection) : collection_(collection) {
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    by_name_[collection.specimens[i].image] = i;
    by_content_.try_emplace(collection.specimens[i].sha256, i);
  }
}

std::optional<size_t> SpecimenIndex::find(const QString& image, const QString& hash) const {
  const auto named = by_name_.find(image);
  if (named != by_name_.end() &&
      (hash.isEmpty() || collection_.specimens[named->second].sha256 == hash)) {
    return named->second;
  }
  const auto same = by_content_.find(hash);
  if (hash.isEmpty() || same == by_content_.end()) return std::nullopt;
  return same->second;
}

QString SpecimenIndex::path_of(const QString& image, const QString& hash) const {
  if (const auto i = find(image, hash)) return collection_.path_of(collection_.specimens[*i]);
  const QString path = QDir(collection_.folder).filePath(image);
  return !by_name_.contains(image) && file_has_content(path, hash) ? path : QString();
}

void SpecimenIndex::tie_to_content(LandmarkSet& set) const {
  const auto tie = [this](auto& said) {
    if (!said.sha256.isEmpty()) return;
    if (const auto i = find(said.image, {})) {
      said.sha256 = collection_.specimens[*i].sha256;
    } else if (const QString path = path_of(said.image, {}); !path.isEmpty()) {
      said.sha256 = sha256_of_file(path);
    }
  };
  std::ranges::for_each(set.examples, tie);
  std::ranges::for_each(set.labels, tie);
}

QString path_now(const QString& folder, const QString& image, const QString& hash) {
  const QDir root(as_stored(folder));
  if (file_has_content(root.filePath(image), hash)) return root.filePath(image);
  for (const QString& other : hash.isEmpty() ? QStringList() : images_under(folder)) {
    if (file_has_content(root.filePath(other), hash)) return root.filePath(other);
  }
  throw Error(QString("“%1” has changed or gone since it was marked.").arg(image));
}

}  // namespace ads
