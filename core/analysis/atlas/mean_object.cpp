#include "core/analysis/atlas/mean_object.h"

#include <opencv2/imgproc.hpp>

#include "core/base/files.h"
#include "core/base/in_order.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "core/measure/comparison.h"
#include "core/pipeline/loading.h"

namespace ads {
namespace {

// For each pixel of an object in `shape`, the point of the template that it shows.
cv::Mat2f template_points(const Atlas& frame, const Configuration& shape) {
  return source_points(warp_between(frame.points(), shape), {}, frame.image().size());
}

MeanObject object_in_shape(const Atlas& frame, const cv::Mat3b& picture,
                           const Configuration& shape) {
  const cv::Mat2f points = template_points(frame, shape);
  return {shape,
          {resample(picture, points, cv::Matx22d::eye())},
          {frame.mask().sample(points, cv::Matx22d::eye()), picture.size()}};
}

ImageSpec spec_of_mean(const MeanObject& mean, const QString& name) {
  return {.path = name, .picture = to_qimage(mean.image.rgb), .mask = {.saved = mean.mask}};
}

// Gives the pair the warp between two configurations, as if an engine had found it.
void carry_warp(PairSpec& pair, const ShapeCollection& collection, const MeanObject& source,
                const Configuration& in_target, const QString& target_sha256, cv::Size target,
                double confidence) {
  Alignment alignment;
  alignment.engine = collection.engine;
  alignment.quality = collection.method.quality_given();
  alignment.assumptions = collection.method.assumptions;
  alignment.source_from_target = warp_between(source.shape, in_target);
  alignment.source_mask = source.mask;
  alignment.mask_origin = MaskOrigin::file;
  alignment.confidence = confidence;
  pair.corrections.sizes = {source.image.size(), target};
  const BySide<QString> hashes{sha256_of(pair.images.source), target_sha256};
  pair.saved = std::make_shared<const SavedResult>(
      SavedResult{hashes, pair.method, pair.corrections, alignment, alignment,
                  "collection " + hashes.source + hashes.target});
}

}  // namespace

MeanObject mean_object(const ShapeCollection& collection, const std::optional<QString>& group) {
  const Atlas& frame = *collection.frame;
  if (!group) return object_in_shape(frame, collection.mean_picture, collection.mean_shape);
  const std::vector<size_t> members = collection.members(group);
  std::vector<Configuration> shapes(members.size());
  for (size_t i = 0; i < members.size(); ++i) shapes[i] = collection.specimens[members[i]].shape;
  return object_in_shape(frame, mean_picture_of(collection, members),
                         frame.procrustes().mean(shapes, collection.mean_shape));
}

MeanObject bent_mean(const ShapeCollection& collection, size_t component, double deviations) {
  Configuration shape = collection.mean_shape;
  const Configuration& moves = collection.components.at(component).moves;
  for (size_t k = 0; k < shape.size(); ++k) shape[k] += deviations * moves[k];
  return object_in_shape(*collection.frame, collection.mean_picture, shape);
}

VariationMaps variation_maps(const ShapeCollection& collection, const Progress& progress) {
  const Atlas& frame = *collection.frame;
  const Configuration& mean = collection.mean_shape;
  const std::vector<size_t> members = collection.members();
  const auto count = static_cast<double>(members.size());

  cv::Mat1f errors(frame.image().size(), 0);
  Configuration spread(mean.size());
  in_order(
      members.size(),
      [&](size_t i) {
        return squared_error(collection.specimens[members[i]].fit.picture(),
                             collection.mean_picture);
      },
      [&](size_t i, const cv::Mat1f& error) {
        progress.at("Mapping", i + 1, members.size());
        cv::accumulate(error, errors);
        for (size_t k = 0; k < mean.size(); ++k) {
          const Point move = collection.specimens[members[i]].shape[k] - mean[k];
          spread[k].x += move.dot(move) / count;
        }
      });
  // A spline interpolates any values, here as its x.
  for (Point& value : spread) value.x = std::sqrt(value.x);
  VariationMaps maps;
  cv::extractChannel(source_points({{}, Spline(SplineBasis(mean), spread)}, {}, errors.size()),
                     maps.shape, 0);
  maps.shape = cv::max(maps.shape / frame.procrustes().size(mean), 0);

  const cv::Mat2f points = template_points(frame, mean);
  cv::remap(errors / count, maps.appearance, points, cv::noArray(), cv::INTER_LINEAR);
  const cv::Mat1b off_object(~hardened(frame.mask().sample(points, cv::Matx22d::eye())));
  maps.shape.setTo(0, off_object);
  maps.appearance.setTo(0, off_object);
  return maps;
}

PairSpec specimen_against(const ShapeCollection& collection, const MeanObject& mean,
                          size_t specimen) {
  const Specimen& target = collection.specimens.at(specimen);
  PairSpec pair{.images = {spec_of_mean(mean, "Mean"), {collection.path_of(target)}},
                .method = collection.method};
  if (target.reliable()) {
    carry_warp(pair, collection, mean, target.fit.places, target.sha256, target.fit.image,
               target.fit.confidence);
  }
  return pair;
}

PairSpec mean_against_mean(const ShapeCollection& collection, const BySide<QString>& groups) {
  const auto means = by_side([&](Side side) { return mean_object(collection, groups[side]); });
  PairSpec pair{.images = by_side([&](Side side) {
                  const QString& group = groups[side];
                  return spec_of_mean(means[side],
                                      "Mean of " + (group.isEmpty() ? "the top folder" : group));
                }),
                .method = collection.method};
  pair.images.target.mask = {};
  double confidence = 0;
  for (const Side side : kSides) {
    const std::vector<size_t> members = collection.members(groups[side]);
    for (const size_t i : members) {
      confidence +=
          collection.specimens[i].fit.confidence / 2 / static_cast<double>(members.size());
    }
  }
  carry_warp(pair, collection, means.source, means.target.shape, sha256_of(pair.images.target),
             means.target.image.size(), confidence);
  return pair;
}

}  // namespace ads
