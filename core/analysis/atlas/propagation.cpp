#include "core/analysis/atlas/propagation.h"

#include <set>

#include <QDir>

#include "core/analysis/atlas/fitted_examples.h"
#include "core/analysis/atlas/landmark_scheme.h"

namespace ads {
namespace {

using LandmarksBySpecimen = std::vector<std::vector<PlacedLandmark>>;

// For each landmark, whether it is the one that had its number under an earlier scheme.
std::vector<bool> landmarks_in_common(const EarlierScheme& scheme, const FittedExample& then,
                                      const std::vector<FittedExample>& now, double size) {
  const size_t count = now.front().on_template.size();
  std::vector<bool> common(count);
  if (then.on_template.size() != count) return common;
  // A point that was moved on the example itself says nothing of the scheme.
  std::vector<bool> moved(count);
  for (const LandmarkCorrection& correction : scheme.corrections) {
    if (correction.count == count && correction.image == scheme.example.image)
      moved[correction.index] = true;
  }
  bool all_others = true;
  for (size_t k = 0; k < count; ++k) {
    common[k] = std::ranges::any_of(now, [&](const FittedExample& example) {
      return same_landmark(then.on_template, example.on_template, k, size);
    });
    all_others = all_others && (common[k] || moved[k] || std::isnan(then.on_template[k].x));
  }
  if (all_others && std::ranges::count(common, true) > 0) common.assign(count, true);
  return common;
}

// Gives how many are not used.
int apply_corrections(LandmarksBySpecimen& landmarks,
                      const std::vector<LandmarkCorrection>& corrections,
                      const std::vector<bool>& holds, const SpecimenIndex& index) {
  int unused = 0;
  for (const LandmarkCorrection& correction : corrections) {
    const std::optional<size_t> specimen = index.find(correction.image, correction.sha256);
    if (specimen && correction.count == holds.size() && holds[correction.index]) {
      landmarks[*specimen][correction.index] = {correction.place, 1,
                                                PlacedLandmark::Origin::corrected};
    } else {
      ++unused;
    }
  }
  return unused;
}

bool by_hand(const PlacedLandmark& landmark) {
  return landmark.origin != PlacedLandmark::Origin::carried;
}

// All that a person has placed on the collection's specimens; the rest are missing.
LandmarksBySpecimen placed_by_hand(const Runner& runner, const ShapeCollection& collection,
                                   const SpecimenIndex& index, const LandmarkSet& set,
                                   const std::vector<FittedExample>& examples,
                                   const std::set<const LandmarkExample*>& unsuited,
                                   QStringList& warnings) {
  LandmarksBySpecimen landmarks(collection.specimens.size(),
                                std::vector<PlacedLandmark>(set.count()));
  for (const LandmarkExample& example : set.examples) {
    const std::optional<size_t> specimen = index.find(example.image, example.sha256);
    for (size_t k = 0; specimen && !unsuited.contains(&example) && k < set.count(); ++k)
      landmarks[*specimen][k] = {example.points[k], 1, PlacedLandmark::Origin::given};
  }
  int unused = 0;
  for (const EarlierScheme& scheme : set.earlier) {
    const auto common =
        landmarks_in_common(scheme, fitted_example(runner, collection, index, scheme.example),
                            examples, collection.atlas->size());
    unused += apply_corrections(landmarks, scheme.corrections, common, index);
  }
  unused += apply_corrections(landmarks, set.corrections, std::vector(set.count(), true), index);
  if (unused > 0) {
    warnings << QString(
                    "Corrections that are not used, since their image has changed or "
                    "gone, or they were made for another scheme of landmarks: %1.")
                    .arg(unused);
  }
  return landmarks;
}

// The examples, and then the other specimens that have corrections.
std::vector<LabelledSpecimen> labelled_specimens(const Runner& runner,
                                                 const ShapeCollection& collection,
                                                 const std::vector<FittedExample>& examples,
                                                 const LandmarksBySpecimen& landmarks) {
  // Their pictures are held together, and more would hardly change their mean.
  constexpr size_t kMostPictures = 60;
  const auto points_of = [&](size_t i, bool only_corrected) {
    std::vector<Point> points;
    for (const auto& [place, confidence, origin] : landmarks[i]) {
      const bool counts = !only_corrected || origin == PlacedLandmark::Origin::corrected;
      points.push_back(counts ? place : Point(NAN, NAN));
    }
    return points;
  };
  std::vector<LabelledSpecimen> labelled;
  std::set<size_t> taken;
  for (size_t outside = collection.specimens.size(); const FittedExample& one : examples) {
    if (!one.index) {
      labelled.push_back({outside++, one.specimen, one.example->points});
    } else if (taken.insert(*one.index).second) {
      labelled.push_back(
          {*one.index, collection.specimens[*one.index], points_of(*one.index, false)});
    }
  }
  for (const size_t i : collection.members()) {
    if (taken.contains(i) || placed_points(points_of(i, true)).empty()) continue;
    const bool whole = std::ranges::count(landmarks[i], PlacedLandmark::Origin::corrected,
                                          &PlacedLandmark::origin) == std::ssize(landmarks[i]);
    labelled.push_back({i, collection.specimens[i], points_of(i, true), !whole});
  }
  runner.each(
      "Reading the examples", std::min(labelled.size(), kMostPictures),
      [&](size_t i) {
        return search_picture(collection.picture_of(labelled[i].specimen),
                              collection.atlas->size());
      },
      [&](size_t i, const EdgePicture& picture) { labelled[i].picture = picture; });
  return labelled;
}

LandmarkModel model_of(const ShapeCollection& collection, const NeighbourLinks& links,
                       const std::vector<LabelledSpecimen>& labelled,
                       const LabelledSpecimen* left_out = nullptr) {
  std::vector<const LabelledSpecimen*> teachers;
  for (const LabelledSpecimen& one : labelled) {
    // A copy of its image would give it away.
    if (left_out == nullptr || one.specimen.sha256 != left_out->specimen.sha256)
      teachers.push_back(&one);
  }
  return {collection, links, teachers};
}

std::vector<LeftOutExample> leave_each_out(const Runner& runner, const ShapeCollection& collection,
                                           const NeighbourLinks& links,
                                           const std::vector<LabelledSpecimen>& labelled) {
  constexpr size_t kFewest = 3;
  std::vector<const LabelledSpecimen*> examples;
  std::set<QString> images;
  for (const LabelledSpecimen& one : labelled) {
    if (!one.corrected && one.picture && images.insert(one.specimen.sha256).second)
      examples.push_back(&one);
  }
  std::vector<LeftOutExample> results;
  if (examples.size() < kFewest) return results;
  runner.each(
      "Leaving each example out", examples.size(),
      [&](size_t i) {
        const LabelledSpecimen& one = *examples[i];
        return model_of(collection, links, labelled, &one)
            .place(one.index, one.specimen.fit, *one.picture);
      },
      [&](size_t i, const std::vector<PlacedLandmark>& placed) {
        const QString path = collection.path_of(examples[i]->specimen);
        results.push_back(
            {QDir(collection.folder).relativeFilePath(QFileInfo(path).absoluteFilePath()),
             examples[i]->points, placed});
      });
  return results;
}

}  // namespace

PropagatedLandmarks propagate_landmarks(const Runner& runner, const ShapeCollection& collection,
                                        const LandmarkSet& set,
                                        std::shared_ptr<const NeighbourLinks> links) {
  const SpecimenIndex index(collection);
  PropagatedLandmarks result;
  std::vector<FittedExample> examples =
      checked_examples(runner, collection, index, set, result.warnings);
  std::set<const LandmarkExample*> unsuited;
  for (const FittedExample& one : examples) {
    if (!one.check.fault.isEmpty()) unsuited.insert(one.example);
  }
  std::erase_if(examples, [&](const FittedExample& one) { return unsuited.contains(one.example); });
  const bool astray =
      std::ranges::all_of(examples, [](const auto& one) { return one.check.on_another_object; });
  if (astray) {
    result.warnings << unsuited_example(
        *examples.front().example,
        "They lie on something else than what is measured, so all that are carried are doubtful.");
  }
  result.by_specimen =
      placed_by_hand(runner, collection, index, set, examples, unsuited, result.warnings);
  result.links = links
                     ? std::move(links)
                     : std::make_shared<const NeighbourLinks>(link_neighbours(runner, collection));
  const std::vector<LabelledSpecimen> labelled =
      labelled_specimens(runner, collection, examples, result.by_specimen);

  const LandmarkModel model = model_of(collection, *result.links, labelled);
  runner.each(
      "Carrying the landmarks", collection.specimens.size(),
      [&](size_t i) -> std::vector<PlacedLandmark> {
        const Specimen& specimen = collection.specimens[i];
        if (!specimen.reliable() || std::ranges::all_of(result.by_specimen[i], by_hand)) return {};
        return model.place(
            i, specimen.fit,
            search_picture(collection.picture_of(specimen), collection.atlas->size()));
      },
      [&](size_t i, const std::vector<PlacedLandmark>& carried) {
        for (size_t k = 0; k < carried.size(); ++k) {
          if (!by_hand(result.by_specimen[i][k]))
            result.by_specimen[i][k] = {carried[k].place, astray ? 0 : carried[k].confidence};
        }
      });
  result.on_mean = model.on(collection.mean_shape);
  result.validation = leave_each_out(runner, collection, *result.links, labelled);
  return result;
}

}  // namespace ads
