#include "ui/plots/collection_export.h"

#include "core/analysis/atlas/mean_object.h"
#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/output/file_set.h"
#include "ui/plots/chart.h"
#include "ui/plots/shape_space_plot.h"

namespace ads {
namespace {

QStringList exported_names(bool with_landmarks) {
  QStringList names{"mean.png", "distances.csv", "shape-space.pdf", "template.ads-template",
                    "specimens.csv"};
  return with_landmarks ? QStringList{"landmarks.csv", "landmarks.tps"} + names : names;
}

FileSet exported_files(const QString& out) {
  return {out, exported_names(true), FileSet::Record::yes};
}

}  // namespace

void prepare_collection_export(const QString& out, bool with_landmarks, const QString& tps_file) {
  const ProtectedFiles inputs({tps_file});
  const FileSet files = exported_files(out);
  for (const QString& name : exported_names(with_landmarks)) {
    inputs.check(QDir(out).filePath(name));
    files.check(name);
  }
  make_folder(out);
}

ProtectedFiles specimen_files(const ShapeCollection& collection) {
  QStringList paths;
  for (const Specimen& specimen : collection.specimens) paths << collection.path_of(specimen);
  return ProtectedFiles(paths);
}

std::function<QStringList(const Runner&)> collection_export(
    const QString& out, const ShapeCollection& collection, const LandmarkSet& set,
    const Scales& scales, const std::optional<PropagatedLandmarks>& landmarks) {
  specimen_files(collection).check(QDir(out).filePath("mean.png"));
  const QByteArray plot = charts_file(FigureFormat::pdf, {shape_space_figure(collection)});
  return [=, &collection](const Runner& runner) {
    FileSet files = exported_files(out);
    if (landmarks) {
      files.add("landmarks.csv").write(landmarks_csv(collection, *landmarks));
      files.add("landmarks.tps").write(landmarks_tps(collection, *landmarks, set, scales));
    }
    files.add("mean.png").write(png_of(to_qimage(mean_object(collection).image.rgb)));
    write_distances(files.add("distances.csv"), collection, runner.progress);
    files.add("shape-space.pdf").write(plot);
    files.add("template.ads-template").write(template_file(collection));
    files.add("specimens.csv").write(specimens_csv(collection, scales));
    return files.commit();
  };
}

}  // namespace ads
