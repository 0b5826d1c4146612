#include "core/training/mask_data.h"

#include <map>
#include <set>

#include <QDir>

#include "core/base/files.h"
#include "core/formats/pair_list.h"
#include "core/image/image_file.h"
#include "core/image/mask_file.h"

namespace ads {
namespace {

QStringList lists_under(const QString& data) {
  if (!QFileInfo(data).isDir()) return {data};
  const QDir folder(data);
  QStringList lists;
  for (const QString& name :
       QStringList(".") + folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const QString path = folder.filePath(name + "/pairs.csv");
    if (QFileInfo::exists(path)) lists << path;
  }
  return lists;
}

}  // namespace

std::vector<LabelledPhoto> find_labelled_photos(const QString& data) {
  std::map<QString, LabelledPhoto> by_path;
  for (const QString& path : lists_under(data)) {
    const PairList list = open_pair_list(path);
    const auto add = [&](const QString& image, std::vector<Point> outline, const QString& mask) {
      std::erase_if(outline, [](Point p) { return std::isnan(p.x); });
      if (outline.size() < 3 && mask.isEmpty()) return;
      by_path[list.locate(image)] = {list.locate(image), image.section('/', -2, -2), outline, mask};
    };
    for (const PairRow& row : list.rows) {
      if (list.truth == Truth::outlines) {
        add(row.source, row.source_points, {});
        add(row.target, row.target_points, {});
      } else {
        add(row.source, {}, list.locate(row.source_mask));
      }
    }
  }
  if (by_path.empty()) {
    throw cannot_read(data, "it has no list of outlines, nor one with a source_mask column");
  }
  std::vector<LabelledPhoto> photos;
  photos.reserve(by_path.size());
  for (auto& [path, photo] : by_path) photos.push_back(std::move(photo));
  return photos;
}

std::vector<LabelledPhoto> hold_out(std::vector<LabelledPhoto>& photos) {
  std::set<QString> classes;
  for (const LabelledPhoto& photo : photos) classes.insert(photo.category);
  std::vector<LabelledPhoto> kept;
  std::vector<LabelledPhoto> held;
  for (LabelledPhoto& photo : photos) {
    const auto rank = std::distance(classes.begin(), classes.find(photo.category));
    (rank % 5 == 4 ? held : kept).push_back(std::move(photo));
  }
  photos = std::move(kept);
  return held;
}

LabelledPixels load_labelled(const LabelledPhoto& photo) {
  const Image image = read_image(photo.path);
  if (photo.mask_path.isEmpty()) return {image.rgb, filled_polygon(photo.outline, image.size())};
  return {image.rgb, read_mask(photo.mask_path, image.size()).sample({}, image.size())};
}

}  // namespace ads
