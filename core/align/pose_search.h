#pragma once

#include "core/align/subject.h"

namespace ads {

// The target's object, seen well enough for a rough pose.
struct Sighting {
  const Image& image;
  Mask object;
  Described patches;
};

// A rough source_from_target, mirrored or not, if the objects seem to stand the same way up.
std::optional<Affine> upright_pose(PatchNetwork& network, const Subject& source,
                                   const Sighting& target, const std::stop_token& stop);

// The same at any angle, for several more small looks. There are two where only a close look can
// tell which hand is right, and none where nothing fits.
std::vector<Affine> any_pose(PatchNetwork& network, const Subject& source, const Sighting& target,
                             const std::stop_token& stop);

// The best unmirrored fit to the tokens at hand, however poor.
std::optional<Affine> unmirrored_pose(const Subject& source, const Sighting& target);

// Whether two poses have the same hand and much the same angle.
bool same_reading(const Affine& a, const Affine& b);

// How much more alike the objects must be for a mirrored or turned reading to beat an upright one.
double handicap(const Affine& source_from_target);

}  // namespace ads
