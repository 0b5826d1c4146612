#include "core/align/dino/posed_views.h"

namespace ads {
namespace {

// What should be in a side's close-up: the leading objects, as far as both images show them.
cv::Rect2d wanted_box(const FoundPair& pair, const PosedViews& posed, Side side,
                      const Affine& from_other) {
  const auto led_by = [&](Side leader) {
    return posed.leads[leader] ? pair.views[leader].object.box() : cv::Rect2d();
  };
  const cv::Size size = pair.images[side].image.size();
  const cv::Rect2d shown =
      (led_by(side) | transformed_box(from_other, led_by(other(side)))) & bounds_of(size) &
      transformed_box(from_other, bounds_of(pair.images[other(side)].image.size()));
  return std::min(shown.width, shown.height) < 2 ? cv::Rect2d() : with_margin(shown, size);
}

}  // namespace

bool is_upright(const Affine& pose, const HypothesisOptions& options) {
  return pose.determinant() > 0 && uprightness(pose) >= options.least_uprightness;
}

PosedViews upright_views(const FoundPair& pair, const BySide<int>& quarters) {
  const FinderOptions& options = pair.options.finder;
  PosedViews posed{pair.views, quarters, {}, {}};
  for (const Side side : kSides) {
    posed.leads[side] = pair.images[side].guided() || !pair.images[other(side)].guided();
    if (quarters[side] == 0) continue;
    const Crop crop = turned_crop(pair.views[side].features->crop.box(), options.close_up_patches,
                                  quarters[side]);
    posed.views[side] =
        view_object(pair.extractor, pair.images[side], crop, pair.views[side].object, pair.stop);
  }
  posed.matches = match_tokens(posed.views, pair.options.tokens, posed.leads);
  return posed;
}

bool retake_in_pose(const FoundPair& pair, const Affine& source_from_target, PosedViews& posed) {
  // Objects whose boxes have less IoU than this under the pose are not the same, and the source
  // leads.
  constexpr double kLeastShared = 0.15;
  const HypothesisOptions& options = pair.options.hypotheses;
  if (!pair.images.target.guided() &&
      box_overlap(pair.views.source.object.box(),
                  transformed_box(source_from_target, pair.views.target.object.box())) <
          kLeastShared) {
    posed.leads = {true, false};
  }
  const BySide<Affine> from_other{source_from_target, source_from_target.inverse()};
  const auto crop_now = [&](Side side) { return posed.views[side].features->crop; };
  const bool upright = is_upright(crop_now(Side::source).image_from_crop.inverse() *
                                      source_from_target * crop_now(Side::target).image_from_crop,
                                  options);
  bool renewed = false;
  for (const Side side : kSides) {
    const cv::Rect2d box = wanted_box(pair, posed, side, from_other[side]);
    const bool turns = side == Side::target && (!upright || posed.in_source_frame);
    const Crop crop =
        turns ? Crop{crop_now(Side::source).grid,
                     from_other.target * crop_now(Side::source).image_from_crop}
              : turned_crop(box, pair.options.finder.close_up_patches, posed.quarters[side]);
    const double least =
        posed.leads[side] ? options.least_framing : options.least_following_framing;
    if (box.empty() ||
        ((upright || !turns) && box_overlap(crop.box(), crop_now(side).box()) >= least))
      continue;
    const Mask expected =
        posed.leads[side]
            ? pair.views[side].object
            : mask_in_image(pair.views[other(side)].object.sample(
                                from_other[other(side)] * crop.image_from_crop, crop.size()),
                            crop.image_from_crop, pair.images[side].image.size());
    if (expected.empty()) continue;
    posed.views[side] = view_object(pair.extractor, pair.images[side], crop, expected, pair.stop);
    if (turns) posed.in_source_frame = true;
    renewed = true;
  }
  if (renewed) posed.matches = match_tokens(posed.views, pair.options.tokens, posed.leads);
  return renewed;
}

}  // namespace ads
