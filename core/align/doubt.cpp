#include "core/align/doubt.h"

#include <algorithm>
#include <array>

namespace ads {
namespace {

struct DoubtEntry {
  Doubt doubt;
  const char* name;
  bool undermines;
  const char* text;
};

constexpr std::array<DoubtEntry, 13> kDoubts{{
    {Doubt::blank_image, "blank_image", true,
     "An image is blank or too small to show an object, so there is nothing to align."},
    {Doubt::no_common_object, "no_common_object", true,
     "The images do not seem to show the same kind of object. If they do, choose it in both."},
    {Doubt::little_overlap, "little_overlap", true,
     "Too little of the source object lands inside the target. Where none does, d and a have no "
     "value."},
    {Doubt::different_viewpoint, "different_viewpoint", true,
     "The objects seem to be seen from very different viewpoints, or differ too much in build for "
     "a flat warp to join them."},
    {Doubt::ambiguous_pose, "ambiguous_pose", true,
     "Another turn or reflection fits about as well. Landmarks would settle which is meant."},
    {Doubt::poor_fit, "poor_fit", true,
     "The warp does not lay one object on the other. If they are of one kind, try the dino "
     "engine."},
    {Doubt::folded_warp, "folded_warp", true,
     "The warp folds over itself on the object, so the shape measure means little."},
    {Doubt::few_landmarks, "few_landmarks", false,
     "The landmarks replace the warp that was found, and are too few to show shape, so d is too "
     "low. Place four or more."},
    {Doubt::several_candidates, "several_candidates", false,
     "There are several candidate objects. Check that what was measured is what you mean."},
    {Doubt::no_object_found, "no_object_found", false,
     "No separate object was found, so the whole picture is measured. A box or a mask would narrow "
     "it."},
    {Doubt::partly_outside, "partly_outside", false,
     "Part of the source object lands outside the target; d and a cover only the rest."},
    {Doubt::rough_selection, "rough_selection", false,
     "The chosen object was outlined roughly, without Segment Anything. Check its mask."},
    {Doubt::looks_like_perspective, "looks_like_perspective", false,
     "Most of the shape difference looks like perspective. If the object is flat, choose the "
     "perspective pose."},
}};

const DoubtEntry& entry_of(Doubt doubt) {
  return *std::ranges::find(kDoubts, doubt, &DoubtEntry::doubt);
}

}  // namespace

bool undermines(Doubt doubt) {
  return entry_of(doubt).undermines;
}

QString doubt_text(Doubt doubt) {
  return entry_of(doubt).text;
}

QString doubt_name(Doubt doubt) {
  return entry_of(doubt).name;
}

std::optional<Doubt> doubt_named(const QString& name) {
  for (const DoubtEntry& entry : kDoubts) {
    if (name == entry.name) return entry.doubt;
  }
  return std::nullopt;
}

}  // namespace ads
