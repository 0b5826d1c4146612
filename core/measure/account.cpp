#include "core/measure/account.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/measure/appearance/surroundings.h"
#include "core/measure/findings/colour_changes.h"
#include "core/measure/findings/flaw_filters.h"
#include "core/measure/findings/moved_surface.h"
#include "core/measure/findings/pair_difference.h"
#include "core/measure/findings/shape_changes.h"
#include "core/measure/findings/silhouettes.h"
#include "core/measure/findings/taper.h"
#include "core/measure/relation.h"

namespace ads {
namespace {

constexpr double kViewSize = 128;
constexpr double kViewMargin = 0.3;

// The closer two objects correspond, the smaller the change that can be trusted.
constexpr ShapeOptions kShapeOfOneSurface{.least_factor = 1.08,
                                          .least_degrees = 6,
                                          .least_move = 0.015,
                                          .least_contrast = 5,
                                          .least_explained = 0.6,
                                          .exact_matches = true,
                                          .step = 1};
constexpr ShapeOptions kShapeOfTwins{.least_factor = 1.12,
                                     .least_degrees = 9,
                                     .least_move = 0.03,
                                     .least_contrast = 2.2,
                                     .least_explained = 0.5,
                                     .most_left_apart = 0.88};

// One object in two places is lit and seen differently, and that is the likelier cause of a small
// or faint change of colour.
constexpr ColourOptions kColourOfOneSurface{.same_places = true, .least_area = 0.05};
constexpr ColourOptions kColourUnderMovedLamp{
    .same_places = true, .least_area = 0.05, .shading = {0.7F}};
constexpr ColourOptions kColourInKnownLight{.shading = {.tone = 0.36F, .hue = 0.05F}};
constexpr ColourOptions kColourOfLookAlikes{.least_area = 0.1};
constexpr ColourOptions kColourOfLookAlikesElsewhere{.least_area = 0.13, .shading = {0.75F, 2}};

void append(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

std::vector<Finding> shape_findings(const JoinedPair& pair, const JoinedView& view,
                                    const Relation& relation) {
  constexpr double kWhollyMatched = 0.75;
  if (relation.motion == Motion::flat_view || relation.motion == Motion::parallax) return {};
  if (relation.one_surface && relation.partly_in_place) {
    const std::vector<Finding> exact = part_changes(
        pair, view, with_moved_parts(pair, view, relation.viewpoint), kShapeOfOneSurface);
    // Else a plain part may be left, of which the outlines alone can tell.
    if (!exact.empty() ||
        (relation.motion == Motion::none && relation.surface.share > kWhollyMatched))
      return exact;
  }
  BySide<cv::Mat1b> silhouettes = credible_silhouettes(view);
  std::vector<Finding> findings;
  if (!relation.one_surface)
    findings = take_lone_parts(silhouettes, placement_of(pair, view.target_from_grid));
  std::vector<Finding> parts =
      part_changes(pair, view, silhouette_matches(pair, view, silhouettes, relation.surface),
                   relation.twins ? kShapeOfTwins : ShapeOptions());
  if (const std::optional<Finding> taper =
          relation.in_place() ? std::nullopt : taper_change(pair, view)) {
    // A large end that has changed is the same difference, less well put.
    constexpr double kLargeEnd = 0.25;
    std::erase_if(parts, [](const Finding& part) { return part.area > kLargeEnd; });
    parts.push_back(*taper);
  }
  append(findings, parts);
  return findings;
}

ColourOptions colour_options(const Relation& relation) {
  if (relation.in_place() || relation.motion == Motion::flat_view)
    return relation.lamp_moved ? kColourUnderMovedLamp : kColourOfOneSurface;
  if (!relation.look_alike) return relation.light_is_known ? kColourInKnownLight : ColourOptions();
  return relation.light_is_known ? kColourOfLookAlikes : kColourOfLookAlikesElsewhere;
}

// As with a fixed camera and fixed lamps, whatever the masks and the matches say.
bool is_one_scene_unchanged(const DifferenceMap& differences) {
  constexpr double kUnchanged = 3;  // Grey levels, on this share.
  constexpr double kShare = 0.75;
  constexpr double kShareButForEdges = 0.9;
  const auto stays = [&](const cv::Mat1f& levels, double share, double most) {
    return quantile(levels, differences.objects.source, share) <= most &&
           quantile(levels, differences.seen, share) <= most;
  };
  const cv::Mat3b& source = differences.unlit_source;
  const cv::Mat1f levels = greatest_difference(source, differences.pictures.target);
  // A dense print has edges on more than the rest, and no two scans of an edge are the same.
  return stays(levels, kShare, kUnchanged) ||
         (stays(levels, 0.5, 1) &&
          stays(pixel_difference(source, differences.pictures.target).excess, kShareButForEdges,
                kUnchanged));
}

// Small flaws can be told only on objects that are otherwise alike.
std::vector<Finding> flaw_findings(const JoinedPair& pair, const JoinedView& view,
                                   const Relation& relation, DifferenceMap differences,
                                   const std::vector<Finding>& stated) {
  constexpr int kMostPlainFlaws = 3;  // More are a pattern that differs.
  const bool unchanged = relation.motion != Motion::parallax && is_one_scene_unchanged(differences);
  if (!unchanged && !relation.look_alike && !relation.twins) return {};
  const GridPlacement placement = placement_of(pair, differences.target_from_grid);
  clear_places_of(stated, differences);
  const bool is_flat = relation.motion == Motion::flat_view;
  if (unchanged ||
      (stated.empty() && (is_flat || (relation.mostly_in_place && has_one_background(view))))) {
    if (!unchanged || !has_white_paint(differences)) clear_moved_highlights(differences);
    std::vector<Finding> flaws = flaws_in(differences, placement, kMostFindings);
    // A lamp or a camera that has moved changes many places, and never one alone.
    const bool exact = !relation.lamp_moved && (is_flat || relation.motion == Motion::none);
    if (unchanged || exact || flaws.size() == 1) return flaws;
  }
  PlainFlawOptions options;
  if (relation.in_place() && relation.lamp_moved) options.darker_reach = options.lighter_reach;
  keep_plain_flaws(view, options, differences);
  std::vector<Finding> flaws = flaws_in(differences, placement, kMostPlainFlaws + 1);
  if (std::ssize(flaws) > kMostPlainFlaws) flaws.clear();
  return flaws;
}

// On the target's pixels. Paint is not light, so a new colour has no say.
Light light_of_one_thing(const JoinedView& view, const Recolouring& recolouring,
                         const Relation& relation, const Light& fitted) {
  constexpr double kLeastKept = 0.25;
  if (recolouring.findings.empty()) return fitted;
  const cv::Mat1b kept(view.shared_object() & ~dilated(recolouring.changed, 0.03 * view.size));
  if (covered_share(kept, view.shared_object()) < kLeastKept) return relation.shared_light;
  return fit_light(view.pictures.source, view.pictures.target, kept, view.size)
      .on(view.target_from_grid.inverse());
}

// One object may have a bent part or a patch of new paint, if its surface shows that it is one.
bool is_same_object(const Relation& relation, const std::vector<Finding>& shapes,
                    const Recolouring& recolouring) {
  constexpr double kMostRecoloured = 0.3;
  double recoloured = 0;
  for (const Finding& finding : recolouring.findings) recoloured += finding.area;
  return relation.look_alike && (shapes.empty() || relation.in_place()) &&
         recoloured <= (relation.in_place() ? kMostRecoloured : 0);
}

}  // namespace

Account account_for(const JoinedPair& pair, const AccountBasis& basis) {
  Account account;
  std::optional<DifferenceMap> differences;
  std::optional<JoinedView> found;
  std::optional<Relation> related;
  side_by_side(
      [&] {
        differences = map_differences(pair, basis.fitted_light);
        if (differences) account.worst = worst_in(*differences);
        if (account.worst >= 1)
          account.worst_place =
              flaws_in(*differences, placement_of(pair, differences->target_from_grid), 1).at(0);
      },
      [&] {
        if (basis.reliable) found = view_of_object(pair, kViewSize, kViewMargin);
        if (found && cv::countNonZero(found->shared_object()) > 0)
          related = relation_of(pair, *found, basis.fitted_light.on(found->target_from_grid),
                                basis.likeness);
      });
  if (!differences || !related) return account;

  const JoinedView& view = *found;
  const Relation& relation = *related;
  std::vector<Finding> shapes;
  JoinedView compared = view;
  Recolouring recolouring;
  const auto find_shapes = [&] { shapes = shape_findings(pair, view, relation); };
  const auto find_colours = [&] {
    recolouring =
        colour_changes(compared, relation.likely_light, placement_of(pair, view.target_from_grid),
                       colour_options(relation));
  };
  if (relation.motion == Motion::none) {
    find_shapes();
    // A new paint can lead the masks and the warp astray.
    if (shapes.empty()) compared = view_in_place(pair, view, relation.viewpoint);
    find_colours();
  } else {
    side_by_side(find_shapes, find_colours);
  }

  account.same_object = is_same_object(relation, shapes, recolouring);
  account.one_surface = relation.motion != Motion::unknown;
  const bool one_thing = account.same_object || relation.one_surface;
  if (one_thing && shapes.empty() && relation.suits_another_view)
    account.view = {relation.viewpoint.side, relation.viewpoint.d_rigid};
  account.light = one_thing
                      ? light_of_one_thing(compared, recolouring, relation, basis.fitted_light)
                      : relation.shared_light;

  std::vector<Finding>& findings = account.findings;
  findings = recolouring.findings;
  append(findings, shapes);
  append(findings, flaw_findings(pair, view, relation, *differences, findings));
  std::ranges::stable_sort(findings, std::greater(), &Finding::strength);
  findings.resize(std::min<size_t>(findings.size(), basis.most_findings));
  return account;
}

}  // namespace ads
