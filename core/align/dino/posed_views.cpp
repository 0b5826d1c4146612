#include "core/align/dino/posed_views.h"

namespace ads {

bool is_upright(const Affine& source_from_target, const DinoOptions& options) {
  return source_from_target.determinant() > 0 &&
         uprightness(source_from_target) >= options.least_uprightness;
}

PosedViews views_in_pose(const FoundPair& pair, const Affine& source_from_target, Side turned) {
  const DinoOptions& options = pair.options;
  const bool upright = is_upright(source_from_target, options);
  const BySide<Affine> from_other{source_from_target, source_from_target.inverse()};
  const auto own_box = [&](Side side) { return pair.views[side].object.box(); };
  const auto others_box = [&](Side side) {
    return transformed_box(from_other[side], own_box(other(side)));
  };

  auto leads = by_side([&](Side side) {
    return pair.images[side].mask.has_value() || !pair.images[other(side)].mask;
  });
  if (!pair.images.target.guided() &&
      box_overlap(own_box(Side::source), others_box(Side::source)) < options.least_shared_object) {
    leads = {true, false};
  }

  // What should be in a side's close-up: the leading objects, as far as both images show them.
  const auto wanted = [&](Side side) {
    const cv::Size size = pair.images[side].image.size();
    const cv::Rect2d objects = (leads[side] ? own_box(side) : cv::Rect2d()) |
                               (leads[other(side)] ? others_box(side) : cv::Rect2d());
    const cv::Rect2d shown =
        objects & bounds_of(size) &
        transformed_box(from_other[side], bounds_of(pair.images[other(side)].image.size()));
    return std::min(shown.width, shown.height) < 2 ? cv::Rect2d() : with_margin(shown, size);
  };

  PosedViews posed{pair.views, {}, {}};
  for (const Side side : {other(turned), turned}) {
    const bool turns = side == turned && !upright;
    const cv::Rect2d box = wanted(side);
    const double least =
        leads[side] ? options.least_shared_framing : options.least_following_framing;
    if (!box.empty() &&
        (turns || box_overlap(box, pair.views[side].features->crop.box()) < least)) {
      const Crop crop = turns ? crop_of(posed.views[other(side)].features->crop.box(),
                                        options.finder.close_up_patches, from_other[side])
                              : pair.images[side].close_up(box, options.finder.close_up_patches);
      const Mask expected =
          leads[side]
              ? pair.views[side].object
              : mask_in_image(pair.views[other(side)].object.sample(
                                  from_other[other(side)] * crop.image_from_crop, crop.size()),
                              crop.image_from_crop, pair.images[side].image.size());
      if (!expected.empty()) {
        posed.views[side] = view_object(pair.extractor, pair.images[side], crop, expected,
                                        options.finder, pair.stop);
        posed.renewed[side] = true;
      }
    }
    // A mask is measured as it was first found, so the warp must cover that.
    if (leads[side]) posed.objects[side] = (turns ? posed.views : pair.views)[side].object;
  }
  return posed;
}

}  // namespace ads
