#pragma once

#include "core/measure/appearance/light.h"
#include "core/measure/viewpoint/viewpoint.h"

namespace ads {

struct RelationOptions {
  double least_surface = 0.12;       // The share of the object that must match for one surface.
  double least_textured = 0.25;      // And for its matches to prove parallax.
  int least_textured_matches = 170;  // Where the surroundings differ.
  double most_plain_difference = 4;  // In grey levels, where there are no such matches.
  // The shares of those matches that must suit one similarity: all but by chance, most, and enough
  // for the rest of an object whose part has changed.
  double all_in_place = 0.85;
  double most_in_place = 0.55;
  double partly_in_place = 0.4;
  // Likewise one plane, by this lead over the similarity, and one rigid thing.
  double least_on_a_plane = 0.8;
  double lead_of_plane = 0.15;
  double least_rigid = 0.5;
  double least_departure = 0.007;  // Highlights slide as parallax does, while the outline stays.
  // With fewer matches, each counts towards the class tokens' cosine. The tokens see the
  // surroundings too, so more is asked where those are alike.
  double match_weight = 2;
  double least_likeness = 0.8;
  double least_likeness_in_one_scene = 0.935;
  double likeness_of_twins = 0.9;
  double likeness_in_one_light = 0.92;  // Other light would have lowered it.
  double unchanged_gain = 0.1;
  // The fitted light's usual fine detail, above which a lamp has moved, and its usual departure
  // from its median, above which it has been fitted to another pattern. Both are logarithms.
  double roughness_of_one_light = 0.025;
  double most_unevenness = 0.5;
  // A greater change of the object alone is paint. These are logarithms of gains.
  double most_own_exposure = 1;
  double most_own_cast = 0.2;
};

// How one surface has moved, beyond a size, a turn and a shift.
enum class Motion {
  unknown,  // Also where there is no one surface.
  none,
  in_part,    // Most of it has stayed.
  flat_view,  // As a flat thing does when it is seen from elsewhere.
  parallax    // As a solid one does.
};

// What two pictures have in common, which decides how closely they can be compared.
struct Relation {
  SurfaceMatches surface;
  Viewpoint viewpoint;
  bool one_surface = false;  // The same grain or print, if perhaps in other paint.
  bool look_alike = false;   // One surface, or so alike in all else that they may be one object.
  bool twins = false;        // So alike that the warp joins them closely.
  Motion motion = Motion::unknown;
  // By the matches that there are, or else by the warp.
  bool mostly_in_place = false;
  bool partly_in_place = false;
  bool suits_another_view = false;
  bool light_is_known = false;  // To be the shared light.
  bool lamp_moved = false;
  // Even gains: those that the surroundings share with the object, and those that may well be
  // light.
  Light shared_light = {};
  Light likely_light = {};

  bool in_place() const { return motion == Motion::none || motion == Motion::in_part; }
};

// `fitted` is the light on the view's grid, and `likeness` that of Evidence.
Relation relation_of(const JoinedPair& pair, const JoinedView& view, const Light& fitted,
                     std::optional<double> likeness, const RelationOptions& options = {});

}  // namespace ads
