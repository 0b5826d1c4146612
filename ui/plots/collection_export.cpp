#include "ui/plots/collection_export.h"

#include <QDir>

#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/shapes/mean_object.h"
#include "ui/plots/shape_space_plot.h"

namespace ads {

void prepare_collection_export(const QString& out, const QString& tps_file) {
  const QDir folder(out);
  const ProtectedFiles inputs({tps_file});
  for (const QString& name : exported_names(true)) inputs.check(folder.filePath(name));
  make_folder(out);
}

ProtectedFiles specimen_files(const ShapeCollection& collection) {
  QStringList paths;
  for (const Specimen& specimen : collection.specimens) paths << collection.path_of(specimen);
  return ProtectedFiles(paths);
}

QStringList exported_names(bool with_landmarks) {
  QStringList names{"specimens.csv", "distances.csv", "mean.png", "shape-space.pdf"};
  if (with_landmarks) names << "landmarks.tps" << "landmarks.csv";
  return names;
}

void export_shape_space(const QString& out, const ShapeCollection& collection) {
  write_shape_space(QDir(out).filePath("shape-space.pdf"), collection);
}

void export_tables(const QString& out, const ShapeCollection& collection, const Scales& scales,
                   const std::optional<CarriedLandmarks>& landmarks,
                   const std::vector<size_t>& curves, const Progress& progress) {
  const QDir folder(out);
  specimen_files(collection).check(folder.filePath("mean.png"));

  write_file(folder.filePath("specimens.csv"), specimens_csv(collection, scales));
  if (landmarks) {
    write_file(folder.filePath("landmarks.tps"),
               landmarks_tps(collection, *landmarks, curves, scales));
    write_file(folder.filePath("landmarks.csv"), landmarks_csv(collection, *landmarks));
  }
  write_png(folder.filePath("mean.png"), to_qimage(mean_object(collection).image.rgb));
  write_distances(folder.filePath("distances.csv"), collection, progress);
}

}  // namespace ads
