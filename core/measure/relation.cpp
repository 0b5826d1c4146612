#include "core/measure/relation.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "core/measure/appearance/surroundings.h"
#include "core/measure/findings/pixel_difference.h"

namespace ads {
namespace {

Light even_light(const cv::Vec3f& log_gains) {
  return {{std::exp(log_gains[0]), std::exp(log_gains[1]), std::exp(log_gains[2])}};
}

// Of each gain, the lesser, and none where they go opposite ways.
cv::Vec3f common_gains(const cv::Vec3f& a, const cv::Vec3f& b) {
  cv::Vec3f common;
  for (int c = 0; c < 3; ++c)
    common[c] = std::clamp(a[c], std::min(0.F, b[c]), std::max(0.F, b[c]));
  return common;
}

// The median over the object, in grey levels and in one light.
double usual_difference(const JoinedView& view, const Light& light) {
  const auto& [source, target] = view.pictures;
  return quantile(greatest_difference(relit(source, target, light), target), view.shared_object(),
                  0.5);
}

Motion motion_of(const Viewpoint& viewpoint, bool textured, const RelationOptions& options) {
  if (viewpoint.in_place >= options.all_in_place) return Motion::none;
  if (viewpoint.on_a_plane >=
      std::max(options.least_on_a_plane, viewpoint.in_place + options.lead_of_plane))
    return Motion::flat_view;
  if (viewpoint.in_place >= options.most_in_place) return Motion::in_part;
  const bool is_proven = textured && viewpoint.rigid >= options.least_rigid &&
                         viewpoint.in_place < options.partly_in_place;
  return is_proven ? Motion::parallax : Motion::unknown;
}

}  // namespace

Relation relation_of(const JoinedPair& pair, const JoinedView& view, const Light& fitted,
                     std::optional<double> likeness, const RelationOptions& options) {
  Relation relation{match_surface(view), {}};
  relation.viewpoint = viewpoint_of(pair, view, relation.surface);
  const Viewpoint& viewpoint = relation.viewpoint;
  const std::optional<cv::Vec3f> around = gains_of_surroundings(view);
  // A plain surface has nothing to match, and is known by agreeing exactly in outline and colour.
  relation.one_surface =
      (viewpoint.from_surface && relation.surface.share >= options.least_surface) ||
      (viewpoint.in_place >= options.all_in_place &&
       usual_difference(view, fitted) <= options.most_plain_difference);
  // Edges and shading alone match on any two smooth things, the more so where they are small.
  const bool one_place = has_one_backdrop_colour(view);
  const bool textured =
      relation.surface.share >= options.least_textured &&
      (one_place || std::ssize(relation.surface.matches) >= options.least_textured_matches);
  if (relation.one_surface) relation.motion = motion_of(viewpoint, textured, options);
  relation.partly_in_place = viewpoint.in_place >= options.partly_in_place;
  relation.light_is_known =
      around || (!relation.in_place() && likeness >= options.likeness_in_one_light);
  relation.mostly_in_place = viewpoint.in_place >= options.most_in_place;
  // Without a grain to prove it, another shape would suit as well. In one place a view is likelier.
  relation.suits_another_view =
      relation.motion == Motion::flat_view ||
      (!relation.mostly_in_place && viewpoint.departure >= options.least_departure &&
       viewpoint.rigid >= options.least_rigid && (textured || one_place));

  const cv::Mat1b object = view.shared_object();
  const cv::Mat1f field = fitted.log_brightness_at(view.grid());
  cv::Mat1f smooth;
  cv::GaussianBlur(field, smooth, {}, view.size / 25);
  const double rough = quantile(cv::Mat1f(cv::abs(field - smooth)), object, 0.5);
  relation.lamp_moved = rough > options.roughness_of_one_light;
  const double exposure = quantile(field, object, 0.5);
  const double unevenness = quantile(cv::Mat1f(cv::abs(field - exposure)), object, 0.5);
  // In an unchanged studio one object would match widely, so a few matches speak for nothing.
  const bool one_studio = around && cv::norm(*around, cv::NORM_INF) < options.unchanged_gain;
  const double alike =
      likeness.value_or(0) + (one_studio ? 0 : options.match_weight * relation.surface.share);
  relation.look_alike =
      relation.one_surface ||
      (unevenness < options.most_unevenness &&
       alike >= (around ? options.least_likeness_in_one_scene : options.least_likeness));
  relation.twins = alike >= options.likeness_of_twins;

  const cv::Vec3f balance(std::log(fitted.balance[0]), std::log(fitted.balance[1]),
                          std::log(fitted.balance[2]));
  if (around)
    relation.shared_light = even_light(common_gains(balance + cv::Vec3f::all(exposure), *around));
  const double own = std::clamp(exposure, -options.most_own_exposure, options.most_own_exposure);
  relation.likely_light =
      relation.light_is_known || !relation.look_alike
          ? relation.shared_light
          : even_light(balance * std::min(1.0, options.most_own_cast /
                                                   (cv::norm(balance, cv::NORM_INF) + 1e-9)) +
                       cv::Vec3f::all(own));
  return relation;
}

}  // namespace ads
