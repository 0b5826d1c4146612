#include "core/shapes/collection_files.h"

#include <numeric>

#include "core/base/file_writer.h"
#include "core/base/in_order.h"
#include "core/lists/csv.h"
#include "core/lists/results_csv.h"
#include "core/lists/tps_file.h"

namespace ads {

Scales scales_of(const ShapeCollection& collection, const LandmarkSet& set,
                 std::optional<double> given) {
  Scales scales;
  for (const Specimen& specimen : collection.specimens) {
    scales.push_back(given ? given : set.scale_of(specimen.image));
  }
  return scales;
}

bool sizes_are_pixels(const Scales& scales) {
  return std::ranges::none_of(scales, &std::optional<double>::has_value);
}

std::vector<double> scaled_sizes(const ShapeCollection& collection, const Scales& scales) {
  const double unscaled = sizes_are_pixels(scales) ? 1 : NAN;
  std::vector<double> sizes(scales.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    sizes[i] = collection.specimens[i].size * scales[i].value_or(unscaled);
  }
  return sizes;
}

QByteArray specimens_csv(const ShapeCollection& collection, const Scales& scales) {
  QStringList headings{"image", "group",          "reliable",           "message",
                       "size",  "shape_distance", "appearance_distance"};
  const size_t components = collection.components.size();
  for (size_t c = 1; c <= components; ++c) headings << QString("pc%1").arg(c);
  QByteArray text =
      csv_line(headings + QStringList{"confidence", "mirrored", "scale", "engine", "quality"});

  const std::vector<double> sizes = scaled_sizes(collection, scales);
  const auto flag = [](bool value) { return value ? "true" : "false"; };
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    const Specimen& specimen = collection.specimens[i];
    std::vector<double> numbers{sizes[i], specimen.shape_distance, specimen.appearance_distance};
    numbers.insert(numbers.end(), specimen.scores.begin(), specimen.scores.end());
    if (!specimen.reliable()) numbers.assign(numbers.size() + components, NAN);

    QStringList cells{inert(specimen.image), inert(specimen.group), flag(specimen.reliable()),
                      inert(specimen.fit.message)};
    for (const double number : numbers) cells << number_cell(number);
    cells << number_cell(specimen.fit.image.empty() ? NAN : specimen.fit.confidence)
          << (specimen.reliable() ? flag(specimen.fit.mirrored) : "") << number_cell(scales[i])
          << collection.engine.name << quality_name(collection.method.quality_given());
    text += csv_line(cells);
  }
  return text;
}

QByteArray landmarks_csv(const ShapeCollection& collection, const CarriedLandmarks& landmarks) {
  constexpr std::array kOrigins{"carried", "given", "corrected"};
  QByteArray text = csv_line({"image", "landmark", "x", "y", "confidence", "origin"});
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    int number = 0;
    for (const auto& [place, confidence, origin] : landmarks.by_specimen[i]) {
      text += csv_line({inert(collection.specimens[i].image), QString::number(++number),
                        number_cell(place.x), number_cell(place.y), number_cell(confidence),
                        kOrigins.at(static_cast<size_t>(origin))});
    }
  }
  return text;
}

QByteArray landmarks_tps(const ShapeCollection& collection, const CarriedLandmarks& landmarks,
                         const std::vector<size_t>& curves, const Scales& scales) {
  std::vector<TpsRecord> records;
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    const Specimen& specimen = collection.specimens[i];
    std::vector<Point> points(landmarks.by_specimen[i].size());
    std::ranges::transform(landmarks.by_specimen[i], points.begin(), &PlacedLandmark::place);
    points = with_y_flipped(points, specimen.fit.image.height);

    TpsRecord record{.image = specimen.image, .id = specimen.image, .scale = scales[i]};
    auto next = points.end() - static_cast<int>(std::reduce(curves.begin(), curves.end()));
    record.landmarks.assign(points.begin(), next);
    for (const size_t count : curves) {
      record.curves.emplace_back(next, next + static_cast<int>(count));
      next += static_cast<int>(count);
    }
    records.push_back(std::move(record));
  }
  return tps_text(records);
}

void write_distances(const QString& path, const ShapeCollection& collection,
                     const Progress& progress) {
  constexpr int kDigits = 5;
  const std::vector<size_t> members = collection.members();
  const Procrustes& procrustes = collection.frame->procrustes();
  const double size = procrustes.size(collection.mean_shape);
  QStringList headings{"image"};
  for (const size_t i : members) headings << inert(collection.specimens[i].image);

  FileWriter file(path);
  file.write(csv_line(headings));
  in_order(
      members.size(),
      [&](size_t row) {
        const Specimen& one = collection.specimens[members[row]];
        QStringList cells{inert(one.image)};
        for (const size_t i : members) {
          cells << QString::number(
              procrustes.distance(one.shape, collection.specimens[i].shape, size), 'g', kDigits);
        }
        return csv_line(cells);
      },
      [&](size_t row, const QByteArray& line) {
        progress.at("Writing the distances", row + 1, members.size());
        file.write(line);
      });
  file.commit();
}

QString landmark_tally(const CarriedLandmarks& landmarks, const ShapeCollection& collection) {
  size_t all = 0;
  size_t doubtful = 0;
  size_t corrected = 0;
  for (const size_t i : collection.members()) {
    const std::vector<PlacedLandmark>& own = landmarks.by_specimen[i];
    all += own.size();
    doubtful += std::ranges::count_if(own, &PlacedLandmark::doubtful);
    corrected +=
        std::ranges::count(own, PlacedLandmark::Origin::corrected, &PlacedLandmark::origin);
  }
  return QString("%1 landmarks, of which %2 doubtful and %3 corrected by hand.")
      .arg(all)
      .arg(doubtful)
      .arg(corrected);
}

QString collection_tally(const ShapeCollection& collection) {
  const size_t members = collection.members().size();
  QString text = QString(members == 1 ? "%1 specimen" : "%1 specimens").arg(members);
  if (const qsizetype groups = collection.groups().size(); groups > 1) {
    text += QString(" in %1 groups").arg(groups);
  }
  if (const size_t aside = collection.specimens.size() - members; aside > 0) {
    text += QString("; %1 set aside").arg(aside);
  }
  return text + '.';
}

}  // namespace ads
