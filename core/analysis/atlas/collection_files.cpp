#include "core/analysis/atlas/collection_files.h"

#include <numeric>
#include <ranges>

#include "core/analysis/atlas/landmark_scheme.h"
#include "core/analysis/atlas/next_examples.h"
#include "core/analysis/atlas/specimen_index.h"
#include "core/base/in_order.h"
#include "core/base/quoted_names.h"
#include "core/formats/csv.h"
#include "core/formats/tps_file.h"
#include "core/image/image_file.h"
#include "core/run/results_csv.h"

namespace ads {
namespace {

// What the set's labels say of each specimen.
std::vector<ImageLabel> labels_by_specimen(const ShapeCollection& collection,
                                           const LandmarkSet& set) {
  const SpecimenIndex index(collection);
  std::vector<ImageLabel> own(collection.specimens.size());
  for (const ImageLabel& label : set.labels) {
    const std::optional<size_t> i = index.find(label.image, label.sha256);
    if (i && label.scale) own[*i].scale = label.scale;
    if (i && own[*i].id.isEmpty()) own[*i].id = label.id;
  }
  return own;
}

// A camera that is turned on its side keeps its scale.
std::pair<int, int> sides_of(cv::Size size) {
  return std::minmax({size.width, size.height});
}

// By the images' sides: the scale that all which have one agree on.
std::map<std::pair<int, int>, std::optional<double>> agreed_scales(
    const ShapeCollection& collection, const LandmarkSet& set) {
  const SpecimenIndex index(collection);
  std::map<std::pair<int, int>, std::optional<double>> agreed;
  for (const ImageLabel& label : set.labels) {
    if (!label.scale) continue;
    const std::optional<size_t> i = index.find(label.image, label.sha256);
    const cv::Size size =
        i ? collection.specimens[*i].fit.image
          : upright_size(index.path_of(label.image, label.sha256)).value_or(cv::Size());
    if (size.empty()) continue;
    const auto [entry, is_first] = agreed.try_emplace(sides_of(size), label.scale);
    if (entry->second != label.scale) entry->second.reset();
  }
  return agreed;
}

QString quoted_images(const ShapeCollection& collection, const std::vector<size_t>& specimens) {
  QStringList names;
  for (const size_t i : specimens) names << collection.specimens[i].image;
  return quoted_names(names);
}

}  // namespace

Scales scales_of(const ShapeCollection& collection, const LandmarkSet& set,
                 std::optional<double> given) {
  Scales scales(collection.specimens.size(), given);
  if (given) return scales;
  const std::vector<ImageLabel> own = labels_by_specimen(collection, set);
  auto agreed = agreed_scales(collection, set);
  for (size_t i = 0; i < scales.size(); ++i) {
    scales[i] = own[i].scale ? own[i].scale : agreed[sides_of(collection.specimens[i].fit.image)];
  }
  return scales;
}

QStringList scale_warnings(const ShapeCollection& collection, const LandmarkSet& set) {
  if (std::ranges::none_of(set.labels, [](const auto& label) { return label.scale.has_value(); }))
    return {};
  const Scales scales = scales_of(collection, set);
  const std::vector<ImageLabel> own = labels_by_specimen(collection, set);
  QStringList borrowing;
  QStringList lacking;
  for (const size_t i : collection.members()) {
    if (!own[i].scale) (scales[i] ? borrowing : lacking) << collection.specimens[i].image;
  }
  const auto named = [](const QStringList& images) {
    return "“" + images.front() + "”" +
           (images.size() > 1 ? QString(" and %1 more").arg(images.size() - 1) : "");
  };
  QStringList warnings;
  if (!borrowing.isEmpty()) {
    warnings << "The scale of " + named(borrowing) +
                    " is borrowed from the SCALE= of images with as many pixels. "
                    "That is right only at the same magnification.";
  }
  if (!lacking.isEmpty()) {
    warnings << "There is no scale for " + named(lacking) +
                    ", since the images that have one differ in it or have other pixel sizes. " +
                    (sizes_are_pixels(scales)
                         ? "All is in pixels."
                         : "Their size is left empty, and landmarks.tps is in pixels throughout.") +
                    " Give each a SCALE=.";
  }
  return warnings;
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
      csv_line(headings + QStringList{"confidence", "mirrored", "scale", "engine", "quality",
                                      "object", "no_mirror", "outlier_score", "outlier"});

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
          << collection.method.engine << quality_name(collection.method.quality_given())
          << collection.method.assumptions.object_name()
          << flag(collection.method.assumptions.no_mirror)
          << number_cell(specimen.reliable() ? collection.outlier_score(specimen) : NAN)
          << (specimen.reliable() ? flag(collection.is_outlier(specimen)) : "");
    text += csv_line(cells);
  }
  return text;
}

QByteArray landmarks_csv(const ShapeCollection& collection, const PropagatedLandmarks& landmarks) {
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

QByteArray procrustes_csv(const ShapeCollection& collection, const LandmarkShapes& shapes,
                          const Scales& scales) {
  QStringList headings{"image", "group", "centroid_size"};
  for (const size_t k : shapes.landmarks)
    headings << QString("x%1").arg(k + 1) << QString("y%1").arg(k + 1);
  for (size_t c = 1; c <= shapes.components.size(); ++c) headings << QString("pc%1").arg(c);
  QByteArray text = csv_line(headings);

  // To unit centroid size, with y upwards as in landmarks.tps.
  const cv::Scalar centre = cv::mean(shapes.mean);
  const double size = spread_of(shapes.mean) / 2 * std::sqrt(shapes.mean.size());
  const double unscaled = sizes_are_pixels(scales) ? 1 : NAN;
  auto member = shapes.members.begin();
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    QStringList cells{inert(collection.specimens[i].image), inert(collection.specimens[i].group)};
    if (member != shapes.members.end() && member->specimen == i) {
      cells << number_cell(member->centroid_size * scales[i].value_or(unscaled));
      for (const Point& p : member->shape)
        cells << number_cell((p.x - centre[0]) / size) << number_cell((centre[1] - p.y) / size);
      for (const double score : member->scores) cells << number_cell(score);
      ++member;
    }
    cells.resize(headings.size());
    text += csv_line(cells);
  }
  return text;
}

QByteArray validation_csv(const PropagatedLandmarks& landmarks) {
  QByteArray text = csv_line({"image", "landmark", "error", "error_share", "x", "y", "confidence"});
  for (const LeftOutExample& example : landmarks.validation) {
    const double span = span_of(example.given);
    for (size_t k = 0; k < example.given.size(); ++k) {
      const PlacedLandmark& landmark = example.placed[k];
      text += csv_line({inert(example.image), QString::number(k + 1), number_cell(example.error(k)),
                        number_cell(span > 0 ? example.error(k) / span : NAN),
                        number_cell(landmark.place.x), number_cell(landmark.place.y),
                        number_cell(landmark.confidence)});
    }
  }
  return text;
}

QByteArray landmarks_tps(const ShapeCollection& collection, const PropagatedLandmarks& landmarks,
                         const LandmarkSet& set, const Scales& scales) {
  const std::vector<size_t>& curves = set.curves;
  const std::vector<ImageLabel> labels = labels_by_specimen(collection, set);
  std::vector<TpsRecord> records;
  for (size_t i = 0; i < collection.specimens.size(); ++i) {
    const Specimen& specimen = collection.specimens[i];
    std::vector<Point> points(landmarks.by_specimen[i].size());
    std::ranges::transform(landmarks.by_specimen[i], points.begin(), &PlacedLandmark::place);
    points = with_y_flipped(points, specimen.fit.image.height);

    TpsRecord record{.image = specimen.image,
                     .id = labels[i].id.isEmpty() ? specimen.image : labels[i].id,
                     .scale = scales[i]};
    auto next = points.end() - static_cast<int>(std::reduce(curves.begin(), curves.end()));
    record.landmarks.assign(points.begin(), next);
    for (const size_t count : curves) {
      record.curves.emplace_back(next, next + static_cast<int>(count));
      next += static_cast<int>(count);
    }
    records.push_back(std::move(record));
  }
  // geomorph scales the records that have a scale, and leaves the others in pixels beside them.
  if (std::ranges::any_of(records,
                          [](const TpsRecord& one) { return !one.scale && !is_blank(one); })) {
    for (TpsRecord& record : records) record.scale.reset();
  }
  return tps_text(records);
}

void write_distances(FileWriter& file, const ShapeCollection& collection,
                     const Progress& progress) {
  constexpr int kDigits = 5;
  const std::vector<size_t> members = collection.members();
  const Procrustes& procrustes = collection.atlas->procrustes();
  const double size = procrustes.size(collection.mean_shape);
  QStringList headings{"image"};
  for (const size_t i : members) headings << inert(collection.specimens[i].image);

  file.write(csv_line(headings));
  in_order(
      progress, "Writing the distances", members.size(),
      [&](size_t row) {
        const Specimen& one = collection.specimens[members[row]];
        QStringList cells{inert(one.image)};
        for (const size_t i : members) {
          cells << QString::number(
              procrustes.distance(one.shape, collection.specimens[i].shape, size), 'g', kDigits);
        }
        return csv_line(cells);
      },
      [&](size_t, const QByteArray& line) { file.write(line); });
}

QString landmark_tally(const PropagatedLandmarks& landmarks, const ShapeCollection& collection) {
  size_t all = 0;
  size_t doubtful = 0;
  size_t corrected = 0;
  size_t lost = 0;
  for (const size_t i : collection.members()) {
    const std::vector<PlacedLandmark>& own = landmarks.by_specimen[i];
    all += own.size();
    doubtful += std::ranges::count_if(own, &PlacedLandmark::doubtful);
    lost += std::ranges::count_if(
        own, [](const PlacedLandmark& one) { return one.missing() && one.doubtful(); });
    corrected +=
        std::ranges::count(own, PlacedLandmark::Origin::corrected, &PlacedLandmark::origin);
  }
  return QString("%1 landmarks, of which %2 doubtful and %3 corrected by hand.")
             .arg(all)
             .arg(doubtful)
             .arg(corrected) +
         (lost > 0 ? QString(" Of the doubtful, %1 could not be placed.").arg(lost) : "");
}

QString validation_tally(const PropagatedLandmarks& landmarks) {
  // For each landmark: the sum of its errors in pixels, that in spans, and their number.
  std::vector<cv::Vec3d> sums(landmarks.on_mean.size());
  for (const LeftOutExample& example : landmarks.validation) {
    const double span = span_of(example.given);
    for (size_t k = 0; k < sums.size() && span > 0; ++k) {
      if (!std::isnan(example.error(k)))
        sums[k] += cv::Vec3d(example.error(k), example.error(k) / span, 1);
    }
  }
  const cv::Vec3d all = std::reduce(sums.begin(), sums.end());
  if (all[2] == 0) return {};
  const auto percent = [](const cv::Vec3d& sum) { return 100 * sum[1] / std::max(sum[2], 1.0); };
  const auto worst = std::ranges::max_element(sums, {}, percent);
  return QString::asprintf(
      "With each of %zu examples left out in turn, its landmarks are off by %.1f px, or %.1f%% of "
      "their span. Landmark %td is the worst, with %.1f%%.",
      landmarks.validation.size(), all[0] / all[2], percent(all), worst - sums.begin() + 1,
      percent(*worst));
}

QString next_examples_text(const ShapeCollection& collection,
                           const PropagatedLandmarks& landmarks) {
  const std::vector<size_t> next = next_examples(collection, landmarks);
  return next.empty()
             ? ""
             : "The next examples that would help most: " + quoted_images(collection, next) + '.';
}

QString outlier_tally(const ShapeCollection& collection) {
  std::vector<size_t> outliers = collection.least_usual_first();
  std::erase_if(outliers,
                [&](size_t i) { return !collection.is_outlier(collection.specimens[i]); });
  return outliers.empty()
             ? ""
             : "Unlike the others, but included: " + quoted_images(collection, outliers) + '.';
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
