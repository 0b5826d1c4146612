#include "core/analysis/atlas/landmark_model.h"

namespace ads {
namespace {

// One half where a point has about one chance in seven of being off by 3% of the landmarks' span.
// The weights are a logistic regression on the kinds of docs/results.md. `stray` is its distance
// from its usual place on the template, and `unlike` that from the examples', in shares of the
// size.
double landmark_confidence(const LandmarkEvidence& evidence, double stray, double unlike) {
  const double log_odds = 3.6 * evidence.uncertainty() - 2 * evidence.correlation + 25 * stray +
                          0.78 * std::log(unlike + 0.01) + 0.95;
  return 1 / (1 + std::exp(log_odds));
}

// A point on the outline of a tightly cropped object may fall just beyond the image.
PlacedLandmark within_image(Point place, double confidence, cv::Size image, double size) {
  constexpr double kJustBeyond = 0.04;
  const Point within(std::clamp(place.x, 0.0, image.width - 1.0),
                     std::clamp(place.y, 0.0, image.height - 1.0));
  if (bounds_of(image).contains(place)) return {place, confidence};
  return cv::norm(place - within) < kJustBeyond * size ? PlacedLandmark{within, 0}
                                                       : PlacedLandmark();
}

}  // namespace

std::vector<Point> on_template(const Atlas& atlas, const SpecimenFit& fit,
                               std::vector<Point> points) {
  const Warp image_from_template = atlas.warp_to(fit.places);
  std::optional<Warp> roughly_back;
  for (Point& p : points) {
    if (std::isnan(p.x)) continue;
    const std::optional<Point> exact = image_from_template.point_in_target(p);
    if (!exact && !roughly_back) roughly_back = image_from_template.inverse();
    p = exact ? *exact : (*roughly_back)(p);
  }
  return points;
}

LandmarkModel::LandmarkModel(const ShapeCollection& collection, const NeighbourLinks& links,
                             const std::vector<const LabelledSpecimen*>& labelled)
    : atlas_(*collection.atlas), count_(labelled.front()->points.size()), learnt_(count_) {
  size_t specimens = collection.specimens.size();
  for (const LabelledSpecimen* one : labelled) {
    specimens = std::max(specimens, one->index + 1);
    const std::vector<Point> places = on_template(atlas_, one->specimen.fit, one->points);
    const Affine posed_from_image = pose_of(one->specimen.fit, atlas_).inverse();
    for (size_t k = 0; k < count_; ++k) {
      if (std::isnan(places[k].x)) continue;
      learnt_[k].number = k;
      learnt_[k].anchors.push_back({one->index, places[k], one->corrected});
      learnt_[k].posed += posed_from_image(one->points[k]);
      if (one->picture) learnt_[k].patches.add(*one->picture, places[k]);
    }
  }
  std::erase_if(learnt_, [](const Learnt& one) { return one.anchors.empty(); });
  for (Learnt& one : learnt_) {
    one.expected = consensus_places(one.anchors, links, specimens, atlas_.size());
    const cv::Scalar mean = cv::mean(one.expected);
    one.usual = {mean[0], mean[1]};
    one.posed /= static_cast<double>(one.anchors.size());
  }
}

std::vector<PlacedLandmark> LandmarkModel::place(size_t index, const SpecimenFit& fit,
                                                 const EdgePicture& picture) const {
  const double size = atlas_.size();
  std::vector<Point> expected;
  std::vector<LandmarkEvidence> evidence;
  for (const Learnt& one : learnt_) {
    expected.push_back(index < one.expected.size() ? one.expected[index] : one.usual);
    const auto own = std::ranges::find(one.anchors, index, &Anchor::specimen);
    evidence.push_back(own == one.anchors.end()
                           ? one.patches.find(picture, expected.back())
                           : LandmarkEvidence::known((own->place - expected.back()) / size));
  }
  const std::vector<Point> found = refined_together(expected, evidence, size);
  const Warp image_from_template = atlas_.warp_to(fit.places);
  const Affine pose = pose_of(fit, atlas_);
  std::vector<PlacedLandmark> landmarks(count_);
  for (size_t j = 0; j < learnt_.size(); ++j) {
    const Point place = image_from_template(found[j]);
    const double confidence =
        landmark_confidence(evidence[j], cv::norm(found[j] - learnt_[j].usual) / size,
                            cv::norm(pose.inverse()(place) - learnt_[j].posed) / size);
    landmarks[learnt_[j].number] =
        within_image(place, confidence, fit.image, size * pose.mean_scale());
  }
  return landmarks;
}

std::vector<Point> LandmarkModel::on(const Configuration& shape) const {
  const Warp shape_from_template = atlas_.warp_to(shape);
  std::vector<Point> points(count_, {NAN, NAN});
  for (const Learnt& one : learnt_) points[one.number] = shape_from_template(one.usual);
  return points;
}

}  // namespace ads
