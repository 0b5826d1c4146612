#include "core/analysis/atlas/shape_collection.h"

#include <QDir>

#include <opencv2/imgproc.hpp>

#include "core/output/own_files.h"

namespace ads {
namespace {

void measure_shapes(ShapeCollection& collection) {
  constexpr int kMostComponents = 10;
  const Configuration& lattice = collection.atlas->points();
  const Procrustes& procrustes = collection.atlas->procrustes();
  const std::vector<size_t> members = collection.members();
  std::vector<Configuration> shapes(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const SpecimenFit& fit = collection.specimens[members[i]].fit;
    shapes[i] = procrustes.superimposed(fit.places, lattice, fit.mirrored);
  }
  Configuration& mean = collection.mean_shape;
  if (mean.empty()) {
    mean = procrustes.mean(shapes, lattice);
    collection.components = principal_components(procrustes, shapes, mean, kMostComponents);
  } else {
    for (Configuration& shape : shapes) shape = procrustes.superimposed(shape, mean);
  }
  for (size_t i = 0; i < members.size(); ++i) {
    Specimen& specimen = collection.specimens[members[i]];
    specimen.size = procrustes.size(specimen.fit.places);
    specimen.shape_distance = procrustes.distance(shapes[i], mean, procrustes.size(mean));
    for (const ShapeComponent& component : collection.components)
      specimen.scores.push_back(score_on(component, procrustes, shapes[i], mean));
    specimen.shape = std::move(shapes[i]);
  }
}

void measure_appearances(ShapeCollection& collection, const Progress& progress) {
  const std::vector<size_t> members = collection.members();
  cv::Mat3b& mean = collection.mean_picture;
  if (mean.empty()) mean = mean_picture_of(collection, members, progress);
  const cv::Mat1b object = collection.atlas->mask().at_image_size();
  cv::Mat1f sum(mean.size(), 0);
  in_order(
      progress, "Measuring", members.size(),
      [&](size_t i) {
        return squared_error(collection.picture_of(collection.specimens[members[i]]), mean);
      },
      [&](size_t i, const cv::Mat1f& error) {
        collection.specimens[members[i]].appearance_distance = cv::mean(error, object)[0];
        cv::accumulate(error, sum);
      });
  collection.mean_error = sum / static_cast<double>(members.size());
}

}  // namespace

QString ShapeCollection::path_of(const Specimen& specimen) const {
  return QDir(folder).filePath(specimen.image);
}

cv::Mat3b ShapeCollection::picture_of(const Specimen& specimen) const {
  const QString path = path_of(specimen);
  const MemoryPermit permit({path});
  const Image image = read_image(path, white);
  if (sha256_of_file(path) != specimen.sha256)
    throw cannot_read(path, "it has changed since it was aligned");
  return atlas->normalised(image, specimen.fit.places);
}

PairList ShapeCollection::list() const {
  QStringList images;
  for (const Specimen& specimen : specimens) images << specimen.image;
  PairList pairs = one_against_many(PairList::Kind::specimens, "mean", folder, images);
  for (size_t i = 0; i < specimens.size(); ++i) pairs.rows[i].category = specimens[i].group;
  pairs.common_source = atlas->source();
  pairs.white = white;
  return pairs;
}

std::vector<size_t> ShapeCollection::members(const std::optional<QString>& group) const {
  std::vector<size_t> indices;
  for (size_t i = 0; i < specimens.size(); ++i) {
    if (specimens[i].reliable() && (!group || specimens[i].group == *group)) indices.push_back(i);
  }
  return indices;
}

QStringList ShapeCollection::groups() const {
  QStringList names;
  for (const size_t i : members()) names << specimens[i].group;
  names.removeDuplicates();
  names.sort();
  return names;
}

ShapeCollection make_collection(const Runner& runner, const CollectionSpec& spec) {
  ShapeCollection collection{spec.model.value_or(ShapeModel()), as_stored(spec.folder),
                             spec.method};
  const ImageFolder found = specimens_in(collection.folder);
  const QStringList& images = found.paths;
  const int fewest = spec.model ? 1 : 2;
  if (images.size() < fewest || images.size() > kMostSpecimens) {
    throw cannot_read(collection.folder,
                      QString("a collection takes from %1 to %2 images, and it holds %3")
                          .arg(fewest)
                          .arg(kMostSpecimens)
                          .arg(images.size()));
  }
  collection.warnings = found.warnings;
  const QStringList paths = found.whole_paths(collection.folder);

  Method& method = collection.method;
  collection.of_region |= spec.region.has_value();
  if (collection.of_region) method.assumptions.whole_picture = false;  // What is chosen leads.
  if (!spec.model || method.white.value > 0)
    collection.white = runner.white_of(paths, method.white);
  method.white = collection.white;
  // Neither the pose nor the findings bear on an alignment.
  const Method aligning{.engine = method.engine,
                        .quality = method.quality,
                        .white = method.white,
                        .assumptions = method.assumptions};
  const QString made_by = sha256(runner.key_of({}, aligning, {}).toUtf8()).left(16);
  if (!spec.model) {
    collection.atlas =
        std::make_shared<const Atlas>(build_atlas(runner, paths, spec.region, aligning));
    collection.made_by = made_by;
  } else if (collection.made_by != made_by) {
    collection.warnings << "The template was made with another release, model or method, so "
                           "specimens that were measured then may get other numbers now.";
  }

  runner.each(
      "Aligning", paths.size(),
      [&](size_t i) {
        Specimen specimen{images.at(i), images.at(i).section('/', 0, -2)};
        // First, so that a file that changes meanwhile does not pass for the one that was aligned.
        if (upright_size(paths.at(i))) specimen.sha256 = sha256_of_file(paths.at(i));
        specimen.fit = fit_specimen(runner, *collection.atlas, paths.at(i), aligning);
        return specimen;
      },
      [&](size_t, Specimen specimen) { collection.specimens.push_back(std::move(specimen)); });
  if (collection.members().empty()) {
    throw cannot_read(spec.folder, spec.model
                                       ? "none of its images can be aligned to the template"
                                       : "none of its images can be aligned with the others");
  }
  measure_shapes(collection);
  measure_appearances(collection, runner.progress);
  return collection;
}

ImageFolder specimens_in(const QString& folder) {
  ImageFolder found =
      scan_for_images(folder, {"*.tps", "*.csv", "*.json", "*.pdf", "*.ads-template"});
  found.paths.removeIf([&](const QString& image) {
    const QFileInfo file(QDir(folder), image);
    return file.fileName() == "mean.png" &&
           (is_own_file(file.filePath()) || is_own_file(file.dir().filePath("specimens.csv")));
  });
  return found;
}

cv::Mat3b mean_picture_of(const ShapeCollection& collection, const std::vector<size_t>& members,
                          const Progress& progress) {
  cv::Mat3f sum(collection.atlas->image().size(), cv::Vec3f());
  in_order(
      progress, "Averaging", members.size(),
      [&](size_t i) { return collection.picture_of(collection.specimens[members[i]]); },
      [&](size_t, const cv::Mat3b& picture) { cv::accumulate(picture, sum); });
  cv::Mat3b mean;
  sum.convertTo(mean, CV_8U, 1.0 / static_cast<double>(members.size()));
  return mean;
}

}  // namespace ads
