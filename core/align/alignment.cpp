#include "core/align/alignment.h"

#include <array>

#include "core/base/stopwatch.h"
#include "core/features/crop.h"
#include "core/image/resample.h"

namespace ads {
namespace {

bool is_blank(const Image& image) {
  constexpr int kLeastSide = 8;
  constexpr double kLeastContrast = 4;
  constexpr int kMostElongation = 100;  // A network sees a narrower ribbon stretched beyond use.
  const auto [shorter, longer] = std::minmax(image.rgb.cols, image.rgb.rows);
  if (shorter < std::max(kLeastSide, longer / kMostElongation)) return true;
  // At a small size, so that a sensor's noise does not count as content.
  const cv::Mat small = resized(image.rgb, reduced(image.size(), 128));
  return cv::norm(cv::abs(cv::Mat3f(small) - cv::mean(small)), cv::NORM_INF) < kLeastContrast;
}

const Image& image_on(const Inputs& inputs, Side side) {
  return (side == Side::source ? inputs.source : inputs.target).image;
}

bool is_given(MaskOrigin origin) {
  return origin != MaskOrigin::automatic && origin != MaskOrigin::whole_image;
}

bool takes_whole_pictures(const Alignment& chosen) {
  return chosen.assumptions.whole_picture && !is_given(chosen.mask_origin) &&
         !is_given(chosen.target_mask_origin);
}

Guidance guidance_from(const Inputs& inputs, const Alignment& chosen, const Prompts& prompts) {
  const auto masks = by_side([&](Side side) {
    if (takes_whole_pictures(chosen))
      return std::optional(Mask::whole(image_on(inputs, side).size()));
    return is_given(chosen.origin(side)) ? std::optional(chosen.mask(side)) : std::nullopt;
  });
  // An engine that only crops needs a box for a clicked object too.
  const auto boxes = by_side([&](Side side) -> std::optional<cv::Rect2d> {
    if (chosen.origin(side) == MaskOrigin::box) return prompts[side].box;
    if (prompts[side].empty() || !masks[side] || chosen.origin(side) == MaskOrigin::file)
      return std::nullopt;
    return with_margin(masks[side]->box(), masks[side]->image_size());
  });
  const auto outlined = by_side([&](Side side) {
    return (chosen.origin(side) == MaskOrigin::box || chosen.origin(side) == MaskOrigin::point) &&
           !chosen.doubts.contains(Doubt::rough_selection);
  });
  return {masks.source,
          boxes.source,
          boxes.target,
          chosen.quality,
          masks.target,
          outlined,
          chosen.assumptions.no_mirror};
}

}  // namespace

QString origin_name(MaskOrigin origin) {
  constexpr std::array kNames{"file",    "alpha", "automatic", "whole_image",
                              "painted", "box",   "point"};
  return kNames.at(static_cast<size_t>(origin));
}

QString origin_name(WarpOrigin origin) {
  return std::array{"fitted", "regressed", "none"}.at(static_cast<size_t>(origin));
}

QString quality_name(Quality quality) {
  return quality == Quality::best ? "best" : "fast";
}

std::optional<Quality> quality_named(const QString& name) {
  for (const Quality quality : {Quality::fast, Quality::best}) {
    if (name == quality_name(quality)) return quality;
  }
  return std::nullopt;
}

Alignment align(Engine& engine, const Inputs& inputs, const Control& control,
                const Prompts& prompts, Quality quality, const Assumptions& assumptions) {
  const Stopwatch watch;
  for (const Side side : kSides) check_prompt(prompts[side], side, image_on(inputs, side).size());
  Alignment chosen;
  chosen.quality = quality;
  chosen.assumptions = assumptions;
  BySide<Mask> selected;
  BySide<std::optional<Mask>> masks{inputs.source_mask, inputs.target_mask};
  BySide<bool> automatic = inputs.automatic;
  // The like of a whole picture is a whole picture.
  if (automatic.source && !masks.target &&
      (masks.source->is_whole() || assumptions.whole_picture)) {
    masks.target = Mask::whole(inputs.target.image.size());
    automatic.target = true;
  }
  for (const Side side : kSides) {
    const Image& image = image_on(inputs, side);
    if (masks[side] && (!automatic[side] || prompts[side].empty())) {
      chosen.mask(side) = *masks[side];
      chosen.origin(side) = MaskOrigin::file;
    } else if (!prompts[side].empty()) {
      const Selection selection =
          engine.select(image, prompts[side], {control.stop, control.download_stop});
      chosen.mask(side) = selected[side] = selection.mask;
      chosen.origin(side) = prompts[side].box ? MaskOrigin::box : MaskOrigin::point;
      chosen.corrected = true;
      // Of two methods, the lesser is named.
      if (!chosen.doubts.contains(Doubt::rough_selection)) chosen.selector = selection.method;
      if (selection.rough) chosen.doubts.insert(Doubt::rough_selection);
    } else if (const std::optional<Mask> opaque = opaque_part(image);
               opaque && !assumptions.whole_picture) {
      chosen.mask(side) = *opaque;
      chosen.origin(side) = MaskOrigin::alpha;
    }
  }
  if (chosen.corrected && control.objects_chosen) control.objects_chosen(selected);
  chosen.seconds = watch.seconds();
  Alignment found = realign(engine, inputs, chosen, prompts, control);
  for (const Side side : kSides) {
    if (!automatic[side] || found.origin(side) != MaskOrigin::file) continue;
    found.origin(side) = masks[side]->is_whole() ? MaskOrigin::whole_image : MaskOrigin::automatic;
  }
  return found;
}

Alignment realign(Engine& engine, const Inputs& inputs, const Alignment& edited,
                  const Prompts& prompts, const Control& control) {
  const Stopwatch watch;
  const Image& source = inputs.source.image;
  const Image& target = inputs.target.image;
  const Estimate estimate =
      is_blank(source) || is_blank(target)
          ? Estimate{.doubts = {Doubt::blank_image}}
          : engine.estimate(source, target, guidance_from(inputs, edited, prompts), control);
  Alignment result = edited;
  result.engine = engine.info();
  result.source_from_target =
      estimate.source_from_target.value_or(Warp{stretching(source.size(), target.size())});
  result.warp_origin = estimate.source_from_target ? estimate.origin : WarpOrigin::none;
  result.confidence = estimate.confidence;
  result.likeness = estimate.evidence ? std::optional(estimate.evidence->likeness) : std::nullopt;
  result.alternatives = estimate.alternatives;
  result.doubts = estimate.doubts;
  if (edited.doubts.contains(Doubt::rough_selection)) result.doubts.insert(Doubt::rough_selection);
  if (!is_given(edited.target_mask_origin)) {
    result.target_mask = estimate.target_mask;
    result.target_mask_origin =
        result.target_mask.is_whole() ? MaskOrigin::whole_image : MaskOrigin::automatic;
  }
  // What the user has erased altogether stays erased.
  if (edited.mask_origin == MaskOrigin::automatic) result.source_mask = estimate.source_mask;
  const bool whole = takes_whole_pictures(edited);
  if (whole || result.source_mask.empty() || result.mask_origin == MaskOrigin::whole_image) {
    result.source_mask = Mask::whole(source.size());
    result.mask_origin = MaskOrigin::whole_image;
    if (!whole) result.doubts.insert(Doubt::no_object_found);
  }
  result.seconds += watch.seconds();
  return result;
}

}  // namespace ads
