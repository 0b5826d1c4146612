#include "core/formats/tps_images.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <QDir>

#include "core/base/files.h"
#include "core/image/image_file.h"

namespace ads {
namespace {

// All that a TPS file may spell otherwise than the disk does.
QString folded_name(const QString& name) {
  return name.normalized(QString::NormalizationForm_C)
      .toCaseFolded()
      .simplified()
      .replace('\\', '/');
}

// Finds files as Windows would, where TPS files are made. Paths are relative to its folder.
class TpsImageFinder {
 public:
  // `depth` is how many levels of subfolders a search enters.
  TpsImageFinder(const QString& folder, int depth) : folder_(folder), depth_(depth) {}

  const QDir& folder() const { return folder_; }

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

  // The images that `path` may mean, in a subfolder or with another extension. Only those that fit
  // it best: with more of its folders, and then with its extension.
  QStringList search(const QString& path) {
    if (!std::exchange(listed_, true)) list({}, depth_);
    const QString name = folded_name(path);
    const QStringList wanted = without_extension(name).split('/', Qt::SkipEmptyParts);
    const bool from_elsewhere =
        name.startsWith('/') || name.startsWith("..") || name.contains(":/");
    std::map<std::pair<qsizetype, bool>, QStringList> by_fit;
    for (const QString& image : by_stem_.value(wanted.value(wanted.size() - 1))) {
      const QStringList parts = without_extension(folded_name(image)).split('/');
      const qsizetype common =
          std::mismatch(parts.rbegin(), parts.rend(), wanted.rbegin(), wanted.rend()).first -
          parts.rbegin();
      // male/1.jpg is not female/1.jpg.
      if (!from_elsewhere && common < std::min(parts.size(), wanted.size())) continue;
      by_fit[{common, folded_name(image).endsWith(name.section('/', -1))}] << image;
    }
    return by_fit.empty() ? QStringList() : by_fit.rbegin()->second;
  }

 private:
  QString without_extension(const QString& name) const {
    const qsizetype dot = name.lastIndexOf('.');
    const QString filter = '*' + name.mid(dot);
    return dot > 0 && (filters_.contains(filter) || raw_filters_.contains(filter)) ? name.first(dot)
                                                                                   : name;
  }

  void list(const QString& subfolder, int depth) {
    const QDir folder(folder_.filePath(subfolder));
    for (const QString& name : folder.entryList(filters_, QDir::Files)) {
      by_stem_[without_extension(folded_name(name)).section('/', -1)] << subfolder + name;
    }
    if (depth == 0) return;
    for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
      list(subfolder + name + '/', depth - 1);
    }
  }

  QString spelling_in(const QString& subfolder, const QString& name) {
    const QDir folder(folder_.filePath(subfolder));
    if (folder.exists(name) || !folder.exists()) return name;
    const auto [entry, is_new] = names_.try_emplace(subfolder);
    if (is_new) {
      for (const QString& known : folder.entryList()) entry->second[folded_name(known)] = known;
    }
    return entry->second.value(folded_name(name), name);
  }

  QDir folder_;
  int depth_;
  QStringList filters_ = image_name_filters();
  // A record may name the original of which the folder has a converted copy.
  QStringList raw_filters_{"*.arw", "*.cr2", "*.cr3", "*.dng", "*.nef", "*.orf", "*.psd", "*.raf"};
  std::map<QString, QMap<QString, QString>> names_;  // By subfolder, then by folded name.
  bool listed_ = false;
  QMap<QString, QStringList> by_stem_;
};

// geomorph writes no IMAGE=, and names the image in ID=, with or without its extension.
QString image_named_by(const TpsRecord& record) {
  return record.image.isEmpty() ? QString(record.id).replace('\\', '/') : record.image;
}

std::vector<LandmarkedImage> match_tps_images(const std::vector<TpsRecord>& records,
                                              const QString& folder, const QString& beside) {
  constexpr int kDeepest = 4;
  TpsImageFinder under(folder, kDeepest);
  std::optional<TpsImageFinder> near;
  if (!beside.isEmpty() && QDir(beside) != QDir(folder)) near.emplace(beside, 0);
  const auto from_folder = [&](const QString& path) {
    return QDir(under.folder().absolutePath())
        .relativeFilePath(near->folder().absoluteFilePath(path));
  };

  std::vector<LandmarkedImage> images(records.size());
  std::set<QString> taken;
  for (size_t i = 0; i < records.size(); ++i) {
    const QString name = image_named_by(records[i]);
    const QString own = under.find(name);
    const QString other = near ? near->find(name) : QString();
    const bool lies_beside = !other.isEmpty() && other.count('/') >= own.count('/');
    images[i].path = lies_beside ? from_folder(other) : own;
    images[i].has_namesake =
        !own.isEmpty() && QFileInfo(under.folder().filePath(own)) !=
                              QFileInfo(under.folder().filePath(images[i].path));
    taken.insert(images[i].path);
  }
  for (size_t i = 0; i < records.size(); ++i) {
    if (!images[i].path.isEmpty()) continue;
    const QString name = image_named_by(records[i]);
    QStringList fitting = near ? near->search(name) : QStringList();
    for (QString& path : fitting) path = from_folder(path);
    if (fitting.isEmpty()) fitting = under.search(name);
    // An image that another record names outright is that record's.
    fitting.removeIf([&](const QString& path) { return taken.contains(path); });
    images[i].path = fitting.size() == 1 ? fitting[0] : name;
    if (fitting.size() == 1) continue;
    images[i].why_absent =
        QString("line %1: ").arg(records[i].line) +
        (fitting.size() > 1
             ? QString("“%1” could be “%2” or “%3”").arg(name, fitting[0], fitting[1])
         : records[i].image.isEmpty()
             ? QString("the record has no IMAGE=, and no image is named as its ID “%1”").arg(name)
             : QString("there is no image “%1”").arg(name));
  }
  return images;
}

// Why the record's points cannot be pixels of the image; empty if they can.
QString why_not_pixels(const TpsRecord& record, const QString& path, cv::Size image) {
  std::vector<Point> points = record.landmarks;
  std::erase_if(points, [](Point p) { return std::isnan(p.x); });
  const auto count_in = [&](const cv::Rect2d& box) {
    return std::ranges::count_if(points, [&](Point p) { return box.contains(p); });
  };
  const double corner = 0.05 * std::max(image.width, image.height);
  if (points.size() > 2 &&
      count_in({-corner, -corner, 2 * corner, 2 * corner}) == std::ssize(points)) {
    return QString(
               "They all lie in its %1 left corner, so they seem to be scaled to millimetres or "
               "other units. They must be in pixels")
        .arg(record.y_down ? "top" : "bottom");
  }
  if (2 * count_in({-1, -1, image.width + 2.0, image.height + 2.0}) >= std::ssize(points))
    return {};
  const Orientation turn = read_raw_image(path).orientation;
  return "Most lie outside it. " +
         (turn.changes_anything()
              ? QString("They may belong to the stored pixels, before its EXIF orientation (%1)")
                    .arg(turn.text())
              : "They may be scaled or superimposed, or belong to a copy at another resolution");
}

}  // namespace

std::vector<LandmarkedImage> find_tps_images(const std::vector<TpsRecord>& records,
                                             const QString& folder, const QString& beside) {
  std::vector<LandmarkedImage> images = match_tps_images(records, folder, beside);
  for (size_t i = 0; i < records.size(); ++i) {
    const TpsRecord& record = records[i];
    LandmarkedImage& image = images[i];
    const auto fault = [&](const QString& cause) {
      return cannot_read(record.file, QString("line %1: ").arg(record.line) + cause);
    };
    if (image.path.contains(QChar::ReplacementCharacter)) {
      throw fault(QString("the name “%1” is not UTF-8. Save the file as UTF-8").arg(image.path));
    }
    image.landmarks.assign(record.landmarks.size(), {NAN, NAN});
    const QString path = QDir(folder).filePath(image.path);
    const std::optional<cv::Size> size = upright_size(path);
    if (!size) continue;
    if (const QString cause = why_not_pixels(record, path, *size); !cause.isEmpty()) {
      throw fault(
          QString("the record's points do not suit the object in “%1”, which is %2×%3. %4")
              .arg(image.path, QString::number(size->width), QString::number(size->height), cause));
    }
    image.landmarks =
        record.y_down ? record.landmarks : with_y_flipped(record.landmarks, size->height);
  }
  return images;
}

QString absent_images_warning(const QString& file, const QStringList& causes) {
  constexpr qsizetype kNamed = 10;
  return QString("Records of “%1” are passed over: %2%3.")
      .arg(file, causes.mid(0, kNamed).join("; "),
           causes.size() > kNamed ? QString("; and %1 more").arg(causes.size() - kNamed) : "");
}

}  // namespace ads
