#include "core/analysis/inspection/examination.h"

#include "core/analysis/inspection/part_patches.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

Examination by_places(std::shared_ptr<const Comparison> comparison, const Reference& reference) {
  const PartView view = view_part(*comparison, reference.frame);
  Examination made{std::move(comparison), view};
  const bool is_seen = cv::countNonZero(view.seen & reference.frame.object) > 0;
  if (is_seen && (made.comparison->reliable() || reference.aligns())) {
    made.places = score_places(view, reference.places);
    made.cues = made.places->cues.over(reference.tolerances);
  }
  return made;
}

// A symmetric part may be given a mirrored pose by chance. It is a mirror image only if it is much
// like the good ones in that pose, and unlike them in the best pose that is not mirrored.
Examination settle_reflection(Examination mirrored, const Examination& plain,
                              const Reference& reference) {
  constexpr double kLead = 1.25;
  const bool plain_fits = std::ranges::none_of(plain.comparison->doubts, [](Doubt doubt) {
    return undermines(doubt) && doubt != Doubt::ambiguous_pose;
  });
  const double own = mirrored.anomaly();
  mirrored.mirrored = reference.aligns() && mirrored.comparison->reliable() &&
                      (!plain_fits || plain.anomaly() > std::max(1.0, kLead * own));
  return mirrored.mirrored || !plain_fits ? mirrored : plain;
}

}  // namespace

Examination examine(const Runner& runner, const PairSpec& pair, const LoadedPair& images,
                    const Reference& reference) {
  std::shared_ptr<const Comparison> comparison = runner.compare(pair, images);
  if (comparison->doubts.contains(Doubt::blank_image))
    throw Error("Its picture is blank, or too small to show a part.");
  Examination made = by_places(std::move(comparison), reference);
  if (made.comparison->measures.object.pose.mirrored && !reference.either_hand) {
    PairSpec unmirrored = pair;
    unmirrored.method.assumptions.no_mirror = true;
    made = settle_reflection(made, by_places(runner.compare(unmirrored, images), reference),
                             reference);
  }

  const PartPatches patches = patches_of(*made.comparison, reference.frame,
                                         runner.engines(pair.method.engine), runner.progress.stop);
  if (!patches.tokens.empty() && !reference.patches.empty()) {
    if (patches.tokens.cols != reference.patches.mean.cols)
      throw Error("The reference was learnt with another network.");
    made.crop = patches.crop;
    made.patches = score_patches(patches, reference.patches);
    made.cues[Cue::patches] = made.patches->value / reference.tolerances[Cue::patches].value();
  }
  if (!made.places && !made.patches) throw Error("Nothing that is judged is in its picture.");
  return made;
}

bool is_cut_off(const Examination& made, const Reference& reference) {
  constexpr double kLeastSeen = 0.9;
  const Comparison& comparison = *made.comparison;
  if (!comparison.reliable()) return false;
  const PartFrame& frame = reference.frame;
  // Where the picture is the part, any shift of the camera takes some of it out.
  if (frame.region.empty())
    return comparison.doubts.contains(Doubt::partly_outside) &&
           !comparison.alignment.source_mask.is_whole();
  const cv::Mat2f points =
      source_points(made.view.part_from_template, frame.template_from_grid, frame.grid);
  return covered_share(inside(points, comparison.inputs.target.image.size()), frame.object) <
         kLeastSeen;
}

}  // namespace ads
