#include "core/analysis/atlas/shape_collection.h"

#include <numeric>

#include <QDir>

#include <opencv2/imgproc.hpp>

#include "core/output/file_set.h"
#include "core/output/own_files.h"

namespace ads {
namespace {

template <typename Read>
Norm fitted_norm(const Norm& least, const ShapeCollection& collection, const Read& read) {
  std::vector<double> values;
  for (const size_t i : collection.members()) values.push_back(read(collection.specimens[i]));
  return least.fitted_to(values);
}

// An earlier run's norms stay, so that its specimens are judged as they were.
void judge_fits(const Runner& runner, ShapeCollection& collection) {
  Norms& norms = collection.norms;
  if (norms.specimens == 0) {
    norms = {fitted_norm(norms.misfit, collection, [](auto& one) { return one.fit.misfit; }),
             fitted_norm(norms.shape, collection, [](auto& one) { return one.fit.departure; }),
             norms.appearance, static_cast<int>(collection.members().size())};
  }
  std::vector<Specimen>& specimens = collection.specimens;
  runner.each(
      "Checking the fits", specimens.size(),
      [&](size_t i) {
        return judged_fit(runner, *collection.atlas, collection.path_of(specimens[i]),
                          aligning_method(collection.method), specimens[i].fit, norms);
      },
      [&](size_t i, SpecimenFit fit) { specimens[i].fit = std::move(fit); });
}

void measure_shapes(ShapeCollection& collection) {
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

cv::Mat3b ShapeCollection::with_image(const Specimen& specimen,
                                      const std::function<cv::Mat3b(const Image&)>& use) const {
  const QString path = path_of(specimen);
  const MemoryPermit permit({path});
  const Image image = read_image(path, white);
  if (sha256_of_file(path) != specimen.sha256)
    throw cannot_read(path, "it has changed since it was aligned");
  return use(image);
}

cv::Mat3b ShapeCollection::picture_of(const Specimen& specimen) const {
  return with_image(
      specimen, [&](const Image& image) { return atlas->normalised(image, specimen.fit.places); });
}

PairList ShapeCollection::list() const {
  QStringList images;
  for (const Specimen& specimen : specimens) images << specimen.image;
  PairList pairs = one_against_many(PairList::Kind::specimens, "mean", folder, images);
  for (size_t i = 0; i < specimens.size(); ++i) {
    const SpecimenFit& fit = specimens[i].fit;
    pairs.rows[i].category = specimens[i].group;
    // Left to itself, the engine would again take the object that it took first.
    if (fit.reliable() && fit.found_elsewhere) {
      pairs.rows[i].prompts.target.box =
          transformed_box(pose_of(fit, *atlas), atlas->mask().box()) & bounds_of(fit.image);
    }
  }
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

double ShapeCollection::outlier_score(const Specimen& specimen) const {
  return std::max({norms.misfit.score(specimen.fit.misfit),
                   norms.shape.score(specimen.fit.departure),
                   norms.appearance.score(specimen.appearance_distance)});
}

bool ShapeCollection::is_outlier(const Specimen& specimen) const {
  return specimen.reliable() && norms.can_judge() && outlier_score(specimen) > kOutlierScore;
}

std::vector<size_t> ShapeCollection::least_usual_first() const {
  std::vector<size_t> order(specimens.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [this](size_t i) {
    return specimens[i].reliable() ? outlier_score(specimens[i]) : HUGE_VAL;
  });
  return order;
}

double score_distance(const Specimen& a, const Specimen& b) {
  return std::sqrt(cv::normL2Sqr<double, double>(a.scores.data(), b.scores.data(),
                                                 static_cast<int>(a.scores.size())));
}

Method aligning_method(const Method& method) {
  return {.engine = method.engine,
          .quality = method.quality,
          .white = method.white,
          .assumptions = method.assumptions};
}

ImageFolder specimens_of(const CollectionSpec& spec) {
  const QString folder = as_stored(spec.folder);
  ImageFolder found = specimens_in(folder);
  const int fewest = spec.model ? 1 : 2;
  if (found.paths.size() < fewest || found.paths.size() > kMostSpecimens) {
    throw cannot_read(folder, QString("a collection takes from %1 to %2 images, and it holds %3")
                                  .arg(fewest)
                                  .arg(kMostSpecimens)
                                  .arg(found.paths.size()));
  }
  return found;
}

ShapeCollection make_collection(const Runner& runner, const CollectionSpec& spec) {
  ShapeCollection collection{spec.model.value_or(ShapeModel()), as_stored(spec.folder),
                             spec.method};
  const ImageFolder found = specimens_of(spec);
  const QStringList& images = found.paths;
  collection.warnings = found.warnings;
  const QStringList paths = found.whole_paths(collection.folder);

  Method& method = collection.method;
  collection.of_region |= spec.region.has_value();
  if (collection.of_region) method.assumptions.whole_picture = false;  // What is chosen leads.
  if (!spec.model || method.white.value > 0)
    collection.white = runner.white_of(paths, method.white);
  method.white = collection.white;
  const Method aligning = aligning_method(method);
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
  const bool own_norms = collection.norms.specimens == 0;
  judge_fits(runner, collection);
  if (collection.members().empty()) {
    throw cannot_read(spec.folder, spec.model
                                       ? "none of its images can be aligned to the template"
                                       : "none of its images can be aligned with the others");
  }
  measure_shapes(collection);
  measure_appearances(collection, runner.progress);
  if (own_norms) {
    collection.norms.appearance = fitted_norm(collection.norms.appearance, collection,
                                              std::mem_fn(&Specimen::appearance_distance));
  }
  return collection;
}

ImageFolder specimens_in(const QString& folder) {
  ImageFolder found = scan_for_images(
      folder, {"*.tps", "*.csv", "*.tsv", "*.txt", "*.json", "*.pdf", "*.ads-template"});
  found.paths.removeIf([&](const QString& image) {
    const QFileInfo file(QDir(folder), image);
    for (QString above = image; above.contains('/');) {
      above = above.section('/', 0, -2);
      if (above.section('/', -1) == kAlignedFolder &&
          QDir(QDir(folder).filePath(above)).exists(kFileSetRecord))
        return true;
    }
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
