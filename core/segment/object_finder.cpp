#include "core/segment/object_finder.h"

#include <algorithm>
#include <cmath>

namespace ads {
namespace {

constexpr double kLargeObject = 0.3;  // As a share of the glance's area.
// A second thing this prominent might as well be the one that the user means.
constexpr double kRivalProminence = 0.4;
// So might a smaller one of the very same kind.
constexpr double kTwinProminence = 0.2;
constexpr double kTwinLikeness = 0.8;

}  // namespace

cv::Rect2d GuidedImage::region() const {
  const cv::Rect2d drawn = box.value_or(cv::Rect2d()) & bounds_of(image.size());
  return std::min(drawn.width, drawn.height) >= 2 ? drawn : bounds_of(image.size());
}

Choice ObjectFinder::choose(const GuidedImage& side, const cv::Mat1f& wanted,
                            const std::stop_token& stop) {
  if (side.mask) return {*side.mask};
  const auto seen = glance(side, side.region(), stop);
  if (seen->candidates.empty()) return {Mask::of_box(side.region(), side.image.size())};
  std::vector<double> merits;
  for (const Glance::Candidate& candidate : seen->candidates) {
    merits.push_back(candidate.prominence *
                     (wanted.empty() ? 1 : std::exp(8 * wanted.dot(candidate.kind))));
  }
  const size_t best = std::ranges::max_element(merits) - merits.begin();
  const Glance::Candidate& chosen = seen->candidates[best];
  bool contested = false;
  for (size_t i = 0; i < merits.size(); ++i) {
    const Glance::Candidate& other = seen->candidates[i];
    const bool twin = other.kind.dot(chosen.kind) > kTwinLikeness &&
                      other.prominence > kTwinProminence * chosen.prominence;
    contested |= i != best && (twin || merits[i] > kRivalProminence * merits[best]);
  }
  return {chosen.mask, contested};
}

std::shared_ptr<const Subject> ObjectFinder::subject(const GuidedImage& side, const Mask& object,
                                                     const std::stop_token& stop) {
  const bool given = side.mask.has_value();
  return subjects_.get(content_key(object.pixels(), qHashMulti(side.key, given)),
                       [&] { return study(network_, side.image, object, given, stop); });
}

Sighting ObjectFinder::sighting(const GuidedImage& side, const Mask& object,
                                const std::stop_token& stop) {
  // The glance that found the object will do, unless the object was small in it.
  const cv::Rect2d close = with_margin(object.box(), side.image.size());
  const bool large = !side.mask && close.area() > kLargeObject * side.region().area();
  return {side.image, object, glance(side, large ? side.region() : close, stop)->of(object)};
}

std::shared_ptr<const Glance> ObjectFinder::glance(const GuidedImage& side, const cv::Rect2d& box,
                                                   const std::stop_token& stop) {
  return glances_.get(qHashMulti(side.key, box.x, box.y, box.width, box.height),
                      [&] { return glance_at(network_, side.image, box, stop); });
}

}  // namespace ads
