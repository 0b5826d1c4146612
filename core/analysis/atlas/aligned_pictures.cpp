#include "core/analysis/atlas/aligned_pictures.h"

#include "core/analysis/atlas/mean_object.h"
#include "core/image/resample.h"
#include "core/output/file_set.h"

namespace ads {
namespace {

// For each specimen its picture's, and then its mask's.
QStringList aligned_names(const ShapeCollection& collection) {
  QStringList names;
  QSet<QString> taken;
  for (const size_t i : collection.members()) {
    const QString& image = collection.specimens[i].image;
    const QString suffix = QFileInfo(image).suffix();
    QString stem = suffix.isEmpty() ? image : image.chopped(suffix.size() + 1);
    // As where a.jpg lies beside a.png, also on a disk that ignores case.
    while (taken.contains(stem.toLower()) || taken.contains(stem.toLower() + "-mask")) stem += '_';
    taken << stem.toLower() << stem.toLower() + "-mask";
    names << stem + ".png" << stem + "-mask.png";
  }
  return names;
}

QStringList put_away_others(const QDir& folder, const QStringList& names) {
  if (!folder.exists(kFileSetRecord)) return {};
  const QSet<QString> current(names.begin(), names.end());
  QStringList others;
  for (const QString& line : QString(read_file(folder.filePath(kFileSetRecord))).split('\n')) {
    const QString name = line.section("  ", 1);
    if (!name.isEmpty() && !current.contains(name)) others << name;
  }
  // The last name is that of the file which marks a whole set.
  return FileSet(folder.path(), others << kFileSetRecord, FileSet::Record::yes).commit();
}

}  // namespace

QStringList write_aligned_pictures(const Runner& runner, const ShapeCollection& collection,
                                   const QString& out, bool wanted) {
  // A set keeps its files open until they all appear.
  constexpr qsizetype kFilesInSet = 200;
  const QDir folder(QDir(out).filePath(kAlignedFolder));
  const QStringList names = wanted ? aligned_names(collection) : QStringList();
  const FileSet all(folder.path(), names, FileSet::Record::yes);
  for (const QString& name : names) all.check(name);
  QStringList put_away = put_away_others(folder, names);
  if (!wanted) return put_away;

  const std::vector<size_t> members = collection.members();
  const MeanObject mean = mean_object(collection);
  const SplineBasis basis(mean.shape);
  std::optional<FileSet> files;
  runner.each(
      "Writing the aligned pictures", members.size(),
      [&](size_t i) {
        const Specimen& specimen = collection.specimens[members[i]];
        const Warp warp = warp_on_basis(basis, specimen.fit.places);
        const cv::Mat2f points = source_points(warp, {}, mean.image.size());
        const cv::Mat3b picture = collection.with_image(specimen, [&](const Image& image) {
          return resample(image.rgb, points, warp.affine.linear);
        });
        const cv::Mat1b mask(mean.mask.at_image_size() & inside(points, specimen.fit.image));
        return std::array{png_of(to_qimage(picture)), png_of(to_qimage(mask))};
      },
      [&](size_t i, const std::array<QByteArray, 2>& contents) {
        qsizetype next = 2 * static_cast<qsizetype>(i);
        if (!files)
          files.emplace(folder.path(), names.mid(next, kFilesInSet), FileSet::Record::yes);
        make_folder(QFileInfo(folder.filePath(names[next])).path());
        for (const QByteArray& content : contents) files->add(names[next++]).write(content);
        if (next % kFilesInSet != 0 && next != names.size()) return;
        files->commit();
        files.reset();
      });
  return put_away;
}

}  // namespace ads
