#include "core/align/dino_engine.h"

#include <algorithm>
#include <cmath>

#include "core/align/edge_cue.h"
#include "core/align/image_cache.h"
#include "core/align/pose_search.h"
#include "core/align/second_look.h"
#include "core/align/texture_match.h"

namespace ads {
namespace {

constexpr double kTexturePixels = 70'000;
constexpr int kTextureFeatures = 500;
constexpr double kSameSurface = 0.6;  // The least agreement of its edges.
// Silhouettes that meet less well may be those of a turned or mirrored object.
constexpr double kConvincingOverlap = 0.89;
// A mirror image's silhouette can fit better by luck, as when a neighbour stands on the other
// side. A true mirror image gains about 0.2 in merit.
constexpr double kMirrorLuck = 0.075;
constexpr double kLargeObject = 0.4;  // As a share of the glance's area.
// A second thing this prominent might as well be the one that the user means.
constexpr double kRivalProminence = 0.4;
// So might a smaller one of the very same kind.
constexpr double kTwinProminence = 0.2;
constexpr double kTwinLikeness = 0.8;

// An image, with what is known of its object.
struct Side {
  const Image& image;
  std::optional<Mask> mask;
  std::optional<cv::Rect2d> box;
  size_t key = content_key(image.rgb);

  cv::Rect2d region() const {
    const cv::Rect2d drawn = box.value_or(cv::Rect2d()) & bounds_of(image.size());
    return std::min(drawn.width, drawn.height) >= 2 ? drawn : bounds_of(image.size());
  }
};

std::optional<Mask> opaque_part(const Image& image) {
  if (image.alpha.empty()) return std::nullopt;
  Mask mask(image.alpha, image.size());
  return mask.empty() ? std::nullopt : std::optional(std::move(mask));
}

bool is_mirrored(const Refined& fit) {
  return fit.source_from_target.affine.determinant() < 0;
}

const Refined& best_fit(const std::vector<Refined>& fits) {
  return *std::ranges::max_element(fits, {}, [](const Refined& fit) {
    return fit.evidence.merit() - handicap(fit.source_from_target.affine) -
           (is_mirrored(fit) ? kMirrorLuck : 0);
  });
}

class DinoEngine : public Engine {
 public:
  DinoEngine(std::unique_ptr<PatchNetwork> network, EngineInfo info)
      : network_(std::move(network)), info_(std::move(info)) {}

  EngineInfo info() const override { return info_; }

  Estimate estimate(const Image& source_image, const Image& target_image, const Guidance& guidance,
                    const Control& control) override {
    const Side source_side{source_image, guidance.source_mask, guidance.source_box};
    const Side target_side{target_image, opaque_part(target_image), guidance.target_box};
    Estimate result;
    const auto source = subject_of(source_side, result.doubts, control.stop);
    result.source_mask = source->mask;

    std::vector<Refined> fits;
    const auto fit_from = [&](const Affine& pose, Start start) {
      if (fits.empty() && control.pose_found) control.pose_found(pose);
      fits.push_back(
          refine(*network_, *source, target_image, target_side.mask, pose, start, control.stop));
    };
    if (const auto exact = pose_of_same_surface(source_side, *source, target_side)) {
      fit_from(*exact, Start::exact);
      // The target may hold a second object just like it.
      if (!target_side.mask)
        likeliest_thing(target_side, source->kind(), result.doubts, control.stop);
    } else {
      const Sighting target = sighting_of(target_side, source->kind(), result.doubts, control.stop);
      const auto upright = upright_pose(*network_, *source, target, control.stop);
      if (upright) fit_from(*upright, Start::rough);
      if (!upright || fits[0].evidence.silhouettes < kConvincingOverlap) {
        for (const Affine& pose : any_pose(*network_, *source, target, control.stop)) {
          if (!upright || !same_reading(pose, *upright)) fit_from(pose, Start::rough);
        }
      }
      // A mirror is a strong claim, so it must beat the plain reading at close range.
      if (!fits.empty() && is_mirrored(best_fit(fits))) {
        if (const auto plain = unmirrored_pose(*source, target)) fit_from(*plain, Start::rough);
      }
    }
    if (fits.empty()) {
      result.doubts.insert(Doubt::no_common_object);
      return result;
    }

    const Refined& refined = best_fit(fits);
    result.source_from_target = refined.source_from_target;
    result.target_mask = refined.target_mask;
    result.confidence = confidence_from(refined.evidence);
    if (const auto doubt = doubt_from(refined.evidence)) result.doubts.insert(*doubt);
    return result;
  }

 private:
  std::shared_ptr<const Subject> subject_of(const Side& side, std::set<Doubt>& doubts,
                                            const std::stop_token& stop) {
    const Mask expected = side.mask ? *side.mask : likeliest_thing(side, {}, doubts, stop);
    const bool given = side.mask.has_value();
    return subjects_.get(content_key(expected.pixels(), qHashMulti(side.key, given)),
                         [&] { return study(*network_, side.image, expected, given, stop); });
  }

  Sighting sighting_of(const Side& side, const cv::Mat1f& wanted, std::set<Doubt>& doubts,
                       const std::stop_token& stop) {
    const Mask object = side.mask ? *side.mask : likeliest_thing(side, wanted, doubts, stop);
    // The glance that found the object will do, unless the object was small in it.
    const cv::Rect2d close = with_margin(object.box(), side.image.size());
    const bool large = !side.mask && close.area() > kLargeObject * side.region().area();
    return {side.image, object, glance_of(side, large ? side.region() : close, stop)->of(object)};
  }

  std::shared_ptr<const Glance> glance_of(const Side& side, const cv::Rect2d& box,
                                          const std::stop_token& stop) {
    return glances_.get(qHashMulti(side.key, box.x, box.y, box.width, box.height),
                        [&] { return glance_at(*network_, side.image, box, stop); });
  }

  // The most prominent thing, of the `wanted` kind if one is given.
  Mask likeliest_thing(const Side& side, const cv::Mat1f& wanted, std::set<Doubt>& doubts,
                       const std::stop_token& stop) {
    const cv::Rect2d box = side.region();
    const auto glance = glance_of(side, box, stop);
    if (glance->candidates.empty()) return Mask::of_box(box, side.image.size());
    std::vector<double> merits;
    for (const Glance::Candidate& candidate : glance->candidates) {
      merits.push_back(candidate.prominence *
                       (wanted.empty() ? 1 : std::exp(8 * wanted.dot(candidate.kind))));
    }
    const size_t best = std::ranges::max_element(merits) - merits.begin();
    const Glance::Candidate& chosen = glance->candidates[best];
    for (size_t i = 0; i < merits.size(); ++i) {
      const Glance::Candidate& other = glance->candidates[i];
      const bool twin = other.kind.dot(chosen.kind) > kTwinLikeness &&
                        other.prominence > kTwinProminence * chosen.prominence;
      if (i != best && (twin || merits[i] > kRivalProminence * merits[best])) {
        doubts.insert(Doubt::several_candidates);
      }
    }
    return chosen.mask;
  }

  // Where both images show the very same surface, local features settle what tokens leave open:
  // the hand of a symmetric object, and the pose of one that is mostly out of the picture.
  std::optional<Affine> pose_of_same_surface(const Side& source_side, const Subject& source,
                                             const Side& target_side) {
    const auto pose = match_texture(texture_of(source_side), texture_of(target_side), 2);
    if (!pose) return std::nullopt;
    // The matches may be those of a background in which the object has moved.
    const SharedView view(source.crop, source.rgb, target_side.image, pose->source_from_target);
    const EdgeCue::Reading edges = EdgeCue(view, source.object, 2).read({});
    if (edges.agreement < kSameSurface) return std::nullopt;
    return pose->source_from_target;
  }

  Texture texture_of(const Side& side) {
    const auto texture = textures_.get(
        side.key, [&] { return find_texture(side.image.rgb, kTexturePixels, kTextureFeatures); });
    return side.box ? texture->within(Mask::of_box(side.region(), side.image.size())) : *texture;
  }

  std::unique_ptr<PatchNetwork> network_;
  EngineInfo info_;
  ImageCache<Texture> textures_{16};
  ImageCache<Glance> glances_{32};
  ImageCache<Subject> subjects_{96};
};

}  // namespace

std::unique_ptr<Engine> make_dino_engine(std::unique_ptr<PatchNetwork> network, EngineInfo info) {
  return std::make_unique<DinoEngine>(std::move(network), std::move(info));
}

}  // namespace ads
