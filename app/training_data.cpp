#include "app/training_data.h"

#include "app/console.h"
#include "core/base/files.h"

namespace ads {

Collections outlined_photos(const QStringList& sources, const QStringList& without) {
  Collections collections;
  for (const QString& data : sources) {
    std::vector<LabelledPhoto>& photos = collections.emplace_back(find_labelled_photos(data));
    const size_t held = hold_out(photos).size();
    std::erase_if(photos,
                  [&](const LabelledPhoto& photo) { return without.contains(photo.category); });
    if (photos.empty()) throw cannot_read(data, "--without leaves none of its photographs");
    tell(QString("Training on %1 photographs of “%3”; %2 are held out.")
             .arg(photos.size())
             .arg(held)
             .arg(data));
  }
  return collections;
}

ProtectedFiles files_of(const QStringList& sources, const Collections& photos) {
  ProtectedFiles files(sources);
  for (const std::vector<LabelledPhoto>& collection : photos) {
    for (const LabelledPhoto& photo : collection) {
      for (const QString& path : {photo.path, photo.mask_path}) files.add(path);
    }
  }
  return files;
}

}  // namespace ads
