#include "core/analysis/atlas/shape_collection.h"

#include <QDir>
#include <QRegularExpression>

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/formats/image_folder.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/measure/comparison.h"
#include "core/output/own_files.h"
#include "core/run/run_white.h"

namespace ads {
namespace {

QString template_key(const std::optional<ShownRegion>& region) {
  QString key = "template";
  if (!region) return key;
  for (const Point& p : region->points) key += QString(" %1 %2").arg(p.x).arg(p.y);
  return key + ' ' + sha256_of_file(region->path);
}

// Within `cache`, which keeps the work on the last few folders.
QString kept_folder_for(const QString& folder, const QString& cache) {
  constexpr int kKeptCollections = 16;
  const QString own = sha256(QFileInfo(folder).canonicalFilePath().toUtf8()).left(16);
  static const QRegularExpression kName("^[0-9a-f]{16}$");
  QStringList others = QDir(cache).entryList(QDir::Dirs, QDir::Time).filter(kName);
  others.removeAll(own);
  for (const QString& name : others.mid(kKeptCollections - 1)) {
    QDir(QDir(cache).filePath(name)).removeRecursively();
  }
  return QDir(cache).filePath(own);
}

void list_specimens(ShapeCollection& collection, const Progress& progress) {
  auto [paths, warnings] =
      scan_for_images(collection.folder, {"*.tps", "*.csv", "*.json", "*.pdf"});
  paths.removeIf([&](const QString& path) {
    return is_exported_mean(QDir(collection.folder).filePath(path));
  });
  if (paths.size() < 2 || paths.size() > kMostSpecimens) {
    throw cannot_read(collection.folder,
                      QString("a collection takes from 2 to %1 images, and it holds %2")
                          .arg(kMostSpecimens)
                          .arg(paths.size()));
  }
  collection.warnings = warnings;
  for (const QString& path : paths) {
    progress.at("Reading", collection.specimens.size() + 1, paths.size());
    Specimen& specimen =
        collection.specimens.emplace_back(Specimen{path, path.section('/', 0, -2)});
    try {
      check_image(collection.path_of(specimen));
      specimen.sha256 = sha256_of_file(collection.path_of(specimen));
    } catch (const Error& error) {
      specimen.fit.message = message_of(error);
    }
  }
}

// A kept template serves while most of the images that made it are there, and they are enough to
// be no one specimen.
bool still_serves(const FoundedTemplate& kept, const std::vector<Specimen>& specimens) {
  constexpr qsizetype kEnoughFounders = 5;
  const auto present = std::ranges::count_if(kept.founders, [&](const QString& founder) {
    return std::ranges::find(specimens, founder, &Specimen::sha256) != specimens.end();
  });
  return 2 * present > kept.founders.size() &&
         (present >= kEnoughFounders || std::ssize(specimens) < 2 * present);
}

void fit_all(ShapeCollection& collection, Engine& engine, const KeptWork& kept,
             const std::optional<ShownRegion>& region, const Progress& progress) {
  std::vector<Specimen>& specimens = collection.specimens;
  QString unkept;
  const auto keep = [&](const QString& key, const auto& value) {
    try {
      kept.keep(key, value);
    } catch (const Error& error) {
      unkept = message_of(error) + " Another run will start again.";
    }
  };

  std::optional<FoundedTemplate> founded = kept.find<FoundedTemplate>(template_key(region));
  if (!founded || !still_serves(*founded, specimens)) {
    QStringList paths;
    for (const Specimen& specimen : specimens) paths << collection.path_of(specimen);
    founded = found_template(engine, paths, region, collection.method, progress);
    keep(template_key(region), *founded);
  }
  collection.frame = std::make_shared<const Atlas>(Image{founded->picture},
                                                   Mask(founded->mask, founded->picture.size()));

  const QString identity = sha256(png_of(to_qimage(founded->picture)));
  QStringList keys;
  std::vector<size_t> unknown;
  for (size_t i = 0; i < specimens.size(); ++i) {
    keys << identity + specimens[i].sha256;
    if (specimens[i].sha256.isEmpty()) continue;
    if (auto fit = kept.find<SpecimenFit>(keys.back())) {
      specimens[i].fit = std::move(*fit);
      ++collection.kept;
    } else {
      unknown.push_back(i);
    }
  }
  in_order(
      unknown.size(),
      [&](size_t i) -> SpecimenFit {
        try {
          return fit_specimen(engine, *collection.frame, collection.path_of(specimens[unknown[i]]),
                              collection.method, progress.stop);
        } catch (const Error& error) {
          return {.message = message_of(error)};
        }
      },
      [&](size_t i, const SpecimenFit& fit) {
        specimens[unknown[i]].fit = fit;
        if (!fit.image.empty()) keep(keys.at(unknown[i]), fit);
        progress.at("Aligning", i + 1, unknown.size());
      });
  if (!unkept.isEmpty()) collection.warnings << unkept;
}

void measure_shapes(ShapeCollection& collection) {
  constexpr int kMostComponents = 10;
  const Atlas& frame = *collection.frame;
  const Procrustes& procrustes = frame.procrustes();
  const std::vector<size_t> members = collection.members();
  std::vector<Configuration> shapes(members.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const SpecimenFit& fit = collection.specimens[members[i]].fit;
    shapes[i] = procrustes.superimposed(fit.places, frame.points(), fit.mirrored);
  }
  const Configuration& mean = collection.mean_shape = procrustes.mean(shapes, frame.points());
  const ShapeComponents space = principal_components(procrustes, shapes, mean, kMostComponents);
  collection.components = space.components;
  for (size_t i = 0; i < members.size(); ++i) {
    Specimen& specimen = collection.specimens[members[i]];
    specimen.size = procrustes.size(specimen.fit.places);
    specimen.shape_distance = procrustes.distance(shapes[i], mean, procrustes.size(mean));
    specimen.scores = space.scores[i];
    specimen.shape = std::move(shapes[i]);
  }
}

void measure_appearances(ShapeCollection& collection, const Progress& progress) {
  const std::vector<size_t> members = collection.members();
  collection.mean_picture = mean_picture_of(collection, members, progress);
  const cv::Mat1b object = collection.frame->mask().at_image_size();
  in_order(
      members.size(),
      [&](size_t i) {
        const cv::Mat3b picture = collection.specimens[members[i]].fit.picture();
        return cv::mean(squared_error(picture, collection.mean_picture), object)[0];
      },
      [&](size_t i, double distance) {
        progress.at("Measuring", i + 1, members.size());
        collection.specimens[members[i]].appearance_distance = distance;
      });
}

}  // namespace

QString ShapeCollection::path_of(const Specimen& specimen) const {
  return QDir(folder).filePath(specimen.image);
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

ShapeCollection make_collection(Engine& engine, const CollectionSpec& spec,
                                const Progress& progress) {
  ShapeCollection collection{as_stored(spec.folder), spec.method, engine.info(), nullptr};
  list_specimens(collection, progress);
  QStringList paths;
  for (const Specimen& specimen : collection.specimens) paths << collection.path_of(specimen);
  if (spec.region) collection.method.assumptions.whole_picture = false;  // What is chosen leads.
  collection.method.white = run_white(paths, spec.method.white, progress);
  const KeptWork kept(kept_folder_for(collection.folder, spec.cache), engine.info(),
                      collection.method);
  fit_all(collection, engine, kept, spec.region, progress);
  if (collection.members().empty()) {
    throw cannot_read(spec.folder, "none of its images can be aligned with the others");
  }
  measure_shapes(collection);
  measure_appearances(collection, progress);
  return collection;
}

bool is_exported_mean(const QString& path) {
  const QFileInfo file(path);
  return file.fileName() == "mean.png" &&
         (is_own_file(path) || is_own_file(file.dir().filePath("specimens.csv")));
}

cv::Mat3b mean_picture_of(const ShapeCollection& collection, const std::vector<size_t>& members,
                          const Progress& progress) {
  cv::Mat3f sum(collection.frame->image().size(), cv::Vec3f());
  in_order(
      members.size(), [&](size_t i) { return collection.specimens[members[i]].fit.picture(); },
      [&](size_t i, const cv::Mat3b& picture) {
        progress.at("Averaging", i + 1, members.size());
        cv::accumulate(picture, sum);
      });
  cv::Mat3b mean;
  sum.convertTo(mean, CV_8U, 1.0 / static_cast<double>(members.size()));
  return mean;
}

}  // namespace ads
