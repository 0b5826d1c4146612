#include "core/align/dino/group.h"

#include "core/image/resample.h"

namespace ads {
namespace {

Mask with_members(const Mask& object, const BySide<std::vector<Mask>>& members,
                  const BySide<Affine>& side_from_image) {
  const cv::Size size = object.pixels().size();
  const Affine image_from_pixels = resizing(object.image_size(), size);
  cv::Mat1b all = object.pixels().clone();
  for (const Side side : kSides) {
    for (const Mask& member : members[side])
      all = cv::max(all, member.sample(side_from_image[side] * image_from_pixels, size));
  }
  return {all, object.image_size()};
}

}  // namespace

std::optional<BySide<ObjectView>> views_of_group(const FoundPair& pair,
                                                 const BySide<std::vector<Mask>>& rivals,
                                                 const Affine& source_from_target) {
  if (pair.images.source.guided() || pair.images.target.guided()) return std::nullopt;
  const DinoOptions& options = pair.options;
  BySide<std::vector<Mask>> members = rivals;
  for (const Side side : kSides) {
    std::erase_if(members[side], [&](const Mask& rival) {
      BySide<Mask> alone;
      alone[side] = rival;
      return edge_agreement(source_from_target,
                            {pair.images.source.image, pair.images.target.image}, alone,
                            options.refinement) < options.same_surface;
    });
  }
  if (members.source.empty() && members.target.empty()) return std::nullopt;

  const BySide<BySide<Affine>> from_image{{{}, source_from_target.inverse()},
                                          {source_from_target, {}}};
  return by_side([&](Side side) {
    const Mask group = with_members(pair.views[side].object, members, from_image[side]);
    const Crop crop = pair.images[side].close_up(with_margin(group.box(), group.image_size()),
                                                 options.finder.close_up_patches);
    return view_object(pair.extractor, pair.images[side], crop, group, options.finder, pair.stop);
  });
}

}  // namespace ads
