#include "core/lists/tps_images.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <QDir>

#include "core/base/files.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

// Finds files as Windows would, where TPS files are made.
class TpsImageFinder {
 public:
  explicit TpsImageFinder(const QString& folder) : folder_(folder) {}

  // The longest end of `path` that names a file under the folder; empty for none.
  QString find(const QString& path) {
    if (QFileInfo(folder_.filePath(path)).isFile()) return path;
    for (QStringList parts = path.split('/', Qt::SkipEmptyParts); !parts.isEmpty();
         parts.removeFirst()) {
      QString found;
      for (const QString& part : parts) found += spelling_in(found, part) + '/';
      found.chop(1);
      if (QFileInfo(folder_.filePath(found)).isFile()) return found;
    }
    return {};
  }

  // geomorph writes no IMAGE=, and names the image in ID=, with or without its extension.
  QString find_by_id(const QString& id) {
    QString found = find(id);
    for (const QString& filter : image_name_filters()) {
      if (found.isEmpty()) found = find(id + filter.mid(1));
    }
    return found;
  }

 private:
  static QString folded(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
  }

  QString spelling_in(const QString& subfolder, const QString& name) {
    const QDir folder(folder_.filePath(subfolder));
    if (folder.exists(name) || !folder.exists()) return name;
    const auto [entry, is_new] = names_.try_emplace(subfolder);
    if (is_new) {
      for (const QString& known : folder.entryList()) entry->second[folded(known)] = known;
    }
    return entry->second.value(folded(name), name);
  }

  QDir folder_;
  std::map<QString, QMap<QString, QString>> names_;  // By subfolder, then by folded name.
};

bool mostly_outside(const std::vector<Point>& points, cv::Size image) {
  const cv::Rect2d bounds(-1, -1, image.width + 2, image.height + 2);
  const auto placed = std::ranges::count_if(points, [](Point p) { return !std::isnan(p.x); });
  return 2 * std::ranges::count_if(points, [&](Point p) { return bounds.contains(p); }) < placed;
}

}  // namespace

std::vector<LandmarkedImage> find_tps_images(const std::vector<TpsRecord>& records,
                                             const QString& file, const QString& folder) {
  TpsImageFinder finder(folder);
  std::vector<LandmarkedImage> images;
  for (const TpsRecord& record : records) {
    const auto fault = [&](const QString& cause) {
      return cannot_read(file, QString("line %1: ").arg(record.line) + cause);
    };
    QString path =
        record.image.isEmpty() ? finder.find_by_id(record.id) : finder.find(record.image);
    if (path.isEmpty()) path = record.image;
    if (path.isEmpty()) throw fault("the record has no IMAGE=, and no image is named as its ID=");
    if (path.contains(QChar::ReplacementCharacter)) {
      throw fault(QString("the name “%1” is not UTF-8. Save the file as UTF-8").arg(path));
    }
    const std::optional<cv::Size> size = upright_size(QDir(folder).filePath(path));
    if (size && mostly_outside(record.landmarks, *size)) {
      throw fault(QString("most of the record's landmarks lie outside “%1”, which is %2×%3. They "
                          "must be in its pixels, neither scaled nor superimposed")
                      .arg(path, QString::number(size->width), QString::number(size->height)));
    }
    images.push_back({path, size ? with_y_flipped(record.landmarks, size->height)
                                 : std::vector(record.landmarks.size(), Point(NAN, NAN))});
  }
  return images;
}

}  // namespace ads
