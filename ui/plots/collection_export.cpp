#include "ui/plots/collection_export.h"

#include <QDir>

#include "core/base/files.h"
#include "core/base/protected_files.h"
#include "core/image/image_file.h"
#include "core/shapes/mean_object.h"
#include "ui/plots/shape_space_plot.h"

namespace ads {

void prepare_collection_export(const QString& out, const QString& tps_file) {
  const QDir folder(out);
  const ProtectedFiles inputs({tps_file});
  for (const char* name : {"specimens.csv", "distances.csv", "landmarks.tps", "landmarks.csv"}) {
    inputs.check(folder.filePath(name));
  }
  make_folder(out);
}

void export_collection(const QString& out, const ShapeCollection& collection, const Scales& scales,
                       const std::optional<CarriedLandmarks>& landmarks,
                       const std::vector<size_t>& curves, const Progress& progress) {
  const QDir folder(out);
  QStringList specimens;
  for (const Specimen& specimen : collection.specimens) specimens << collection.path_of(specimen);
  ProtectedFiles(specimens).check(folder.filePath("mean.png"));

  write_file(folder.filePath("specimens.csv"), specimens_csv(collection, scales));
  if (landmarks) {
    write_file(folder.filePath("landmarks.tps"),
               landmarks_tps(collection, *landmarks, curves, scales));
    write_file(folder.filePath("landmarks.csv"), landmarks_csv(collection, *landmarks));
  }
  write_png(folder.filePath("mean.png"), to_qimage(mean_object(collection).image.rgb));
  write_shape_space(folder.filePath("shape-space.pdf"), collection);
  write_distances(folder.filePath("distances.csv"), collection, progress);
}

}  // namespace ads
