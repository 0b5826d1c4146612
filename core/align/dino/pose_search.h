#pragma once

#include "core/segment/subject.h"

namespace ads {

// Rough poses, each a source_from_target, from the objects' tokens.
class PoseSearch {
 public:
  // All four must outlive the search.
  PoseSearch(PatchNetwork& network, const Subject& source, const Sighting& target,
             const std::stop_token& stop);

  // Mirrored or not, if the objects seem to stand the same way up.
  std::optional<Affine> upright();

  // At any angle, for several more small looks. There are two where only a close look can tell
  // which hand is right, and none where nothing fits.
  std::vector<Affine> any();

  // The best unmirrored fit to the tokens first seen, however poor.
  const std::optional<Affine>& unmirrored() const { return unmirrored_; }

 private:
  struct Reading {
    Affine pose;
    double merit;
  };

  void propose(const Described& target);
  std::vector<Affine> distinct_rivals() const;
  Reading best_of(const std::vector<Affine>& rivals);
  Reading tried(const Affine& source_from_target);
  Described turned_peek(double degrees);
  Described peek(const Crop& crop);

  PatchNetwork& network_;
  const Subject& source_;
  const Sighting& target_;
  const std::stop_token& stop_;
  std::vector<RobustAffine> proposals_;  // The best supported first.
  std::optional<Affine> unmirrored_;
};

// Whether two poses have the same hand and much the same angle.
bool same_reading(const Affine& a, const Affine& b);

// How much more alike the objects must be for a mirrored or turned reading to beat an upright one.
// A mirror needs more where silhouettes count: they can fit by luck, as when a neighbour stands on
// the other side, while a true mirror image gains about 0.2.
enum class Judged { by_tokens, by_silhouettes_too };
double handicap(const Affine& source_from_target, Judged judged);

}  // namespace ads
