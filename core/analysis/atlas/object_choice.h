#pragma once

#include "core/analysis/atlas/landmark_set.h"
#include "core/analysis/atlas/shape_collection.h"

// What the user has shown on one image becomes the region whose like is sought in all. Each of
// these throws Cancelled, or an Error that names the image and the cause.
namespace ads {

// The hull of the first example's landmarks.
ShownRegion region_within_landmarks(const QString& folder, const LandmarkSet& set,
                                    const White& white);

// The image's mask if it has one, or else what the prompt selects. It adds a warning if that has to
// be outlined without the model for prompts.
ShownRegion region_pointed_at(const Runner& runner, const ImageSpec& image, const Prompt& prompt,
                              const Method& method, QStringList& warnings);

// The object that the set has chosen, or else the one that its examples mark. There is none if it
// has neither, or if they mark the object that ADS takes by itself.
std::optional<ShownRegion> region_meant(const Runner& runner, const CollectionSpec& spec,
                                        const LandmarkSet& set, QStringList& warnings);

}  // namespace ads
