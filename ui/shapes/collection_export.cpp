#include "ui/shapes/collection_export.h"

#include "core/analysis/atlas/aligned_pictures.h"
#include "core/analysis/atlas/differences.h"
#include "core/analysis/atlas/mean_object.h"
#include "core/analysis/atlas/template_file.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/output/file_set.h"
#include "ui/plots/chart.h"
#include "ui/plots/shape_space_plot.h"
#include "ui/shapes/contact_sheet.h"

namespace ads {
namespace {

// Those of every run, or of every run with landmarks.
QStringList exported_names(bool with_landmarks) {
  QStringList names{"mean.png",
                    "distances.csv",
                    "shape-space.pdf",
                    "contact-sheet.pdf",
                    "component-differences.csv",
                    "template.ads-template",
                    "specimens.csv"};
  return with_landmarks ? QStringList{"landmarks.csv", "landmarks.tps"} + names : names;
}

FileSet exported_files(const QString& out) {
  const QStringList occasional{"procrustes.csv", "landmark-space.pdf", "validation.csv",
                               "group-differences.csv"};
  return {out, occasional + exported_names(true), FileSet::Record::yes};
}

QByteArray space_pdf(const ShapeCollection& collection) {
  return charts_file(FigureFormat::pdf, {shape_space_figure(collection)});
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
    const Scales& scales, const std::optional<PropagatedLandmarks>& landmarks, bool aligned) {
  specimen_files(collection).check(QDir(out).filePath("mean.png"));
  const LandmarkShapes shapes =
      landmarks ? landmark_shapes(collection, *landmarks) : LandmarkShapes();
  const QByteArray plot = space_pdf(collection);
  const QByteArray landmark_plot =
      shapes.members.empty() ? QByteArray() : space_pdf(in_landmark_space(collection, shapes));
  return [=, &collection](const Runner& runner) {
    FileSet files = exported_files(out);
    if (landmarks) {
      files.add("landmarks.csv").write(landmarks_csv(collection, *landmarks));
      files.add("landmarks.tps").write(landmarks_tps(collection, *landmarks, set, scales));
      if (!landmarks->validation.empty())
        files.add("validation.csv").write(validation_csv(*landmarks));
    }
    if (!shapes.members.empty()) {
      files.add("procrustes.csv").write(procrustes_csv(collection, shapes, scales));
      files.add("landmark-space.pdf").write(landmark_plot);
    }
    if (comparable_groups(collection).size() > 1)
      files.add("group-differences.csv").write(groups_csv(runner, collection, shapes));
    files.add("component-differences.csv").write(components_csv(runner, collection));
    files.add("mean.png").write(png_of(to_qimage(mean_object(collection).image.rgb)));
    write_distances(files.add("distances.csv"), collection, runner.progress);
    files.add("shape-space.pdf").write(plot);
    files.add("contact-sheet.pdf").write(contact_sheet(runner, collection, landmarks));
    files.add("template.ads-template").write(template_file(collection));
    files.add("specimens.csv").write(specimens_csv(collection, scales));
    const QStringList pictures_put_away = write_aligned_pictures(runner, collection, out, aligned);
    return files.commit() + pictures_put_away;
  };
}

}  // namespace ads
