#include "core/analysis/atlas/mean_object.h"

#include <opencv2/imgproc.hpp>

#include "core/image/resample.h"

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

}  // namespace

MeanObject mean_object(const ShapeCollection& collection, const std::optional<QString>& group) {
  const Atlas& frame = *collection.atlas;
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
  return object_in_shape(*collection.atlas, collection.mean_picture, shape);
}

VariationMaps variation_maps(const ShapeCollection& collection) {
  const Atlas& frame = *collection.atlas;
  const Configuration& mean = collection.mean_shape;
  const std::vector<size_t> members = collection.members();
  const cv::Mat1f& errors = collection.mean_error;
  Configuration spread(mean.size());
  for (const size_t i : members) {
    for (size_t k = 0; k < mean.size(); ++k) {
      const Point move = collection.specimens[i].shape[k] - mean[k];
      spread[k].x += move.dot(move) / static_cast<double>(members.size());
    }
  }
  // A spline interpolates any values, here as its x.
  for (Point& value : spread) value.x = std::sqrt(value.x);
  VariationMaps maps;
  cv::extractChannel(source_points({{}, Spline(SplineBasis(mean), spread)}, {}, errors.size()),
                     maps.shape, 0);
  maps.shape = cv::max(maps.shape / frame.procrustes().size(mean), 0);

  const cv::Mat2f points = template_points(frame, mean);
  cv::remap(errors, maps.appearance, points, cv::noArray(), cv::INTER_LINEAR);
  const cv::Mat1b off_object(~hardened(frame.mask().sample(points, cv::Matx22d::eye())));
  maps.shape.setTo(0, off_object);
  maps.appearance.setTo(0, off_object);
  return maps;
}

PairSpec pair_of_means(const ShapeCollection& collection, const BySide<QString>& names,
                       const BySide<MeanObject>& means) {
  const auto images = by_side([&](Side side) -> ImageSpec {
    return {.path = names[side], .picture = to_qimage(means[side].image.rgb).copy()};
  });
  const Method& method = collection.method;
  const Alignment joined{.engine = {method.engine},
                         .source_from_target = warp_between(means.source.shape, means.target.shape),
                         .source_mask = means.source.mask,
                         .target_mask = means.target.mask,
                         .confidence = 1,
                         .doubts = {},
                         .quality = method.quality_given(),
                         .assumptions = method.assumptions};
  const auto hashes = by_side([&](Side side) { return sha256_of(images[side]); });
  const Corrections none{.sizes = {means.source.image.size(), means.target.image.size()}};
  const QString identity =
      sha256((hashes.source + hashes.target).toUtf8() + Packing::bytes_of(means.source.shape) +
             Packing::bytes_of(means.target.shape));
  return {images, none, method,
          std::make_shared<const SavedResult>(
              SavedResult{hashes, method, none, joined, joined, identity})};
}

PairSpec mean_against_mean(const ShapeCollection& collection, const BySide<QString>& groups) {
  return pair_of_means(
      collection, by_side([&](Side side) {
        return QString("Mean of " + (groups[side].isEmpty() ? "the top folder" : groups[side]));
      }),
      by_side([&](Side side) { return mean_object(collection, groups[side]); }));
}

PairSpec end_against_end(const ShapeCollection& collection, size_t component) {
  constexpr double kDeviations = 2;
  const QString name = QString("Component %1, %2 end").arg(component + 1);
  return pair_of_means(collection, {name.arg("low"), name.arg("high")},
                       {bent_mean(collection, component, -kDeviations),
                        bent_mean(collection, component, kDeviations)});
}

}  // namespace ads
