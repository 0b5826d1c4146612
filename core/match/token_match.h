#pragma once

#include <vector>

#include "core/features/crop.h"
#include "core/features/patch_network.h"
#include "core/geometry/affine_fit.h"
#include "core/geometry/warp.h"

namespace ads {

// A crop's patches, ready to be matched.
struct Described {
  cv::Size grid;
  Affine frame_from_grid;  // Into the frame in which matches are wanted.
  cv::Mat1f object;        // For each patch, the share that is object.
  // A unit row for each patch. `parts` has the object's mean token taken out, which leaves what
  // tells its parts apart; `kind` keeps it.
  cv::Mat1f parts;
  cv::Mat1f kind;
  cv::Mat1f gist;  // The class token, of unit length.

  Point place(int patch) const;
  // The object's mean token, of unit length.
  cv::Mat1f mean_kind() const;
  size_t bytes() const { return 2 * parts.total() * sizeof(float); }
};

// `object` is a soft mask that spans the patches, at any resolution.
Described describe(const Patches& patches, const cv::Mat1b& object, const Affine& frame_from_grid);

// The mean of two cosines. That of the objects' mean tokens ignores clutter, and that of the class
// tokens tells near kinds apart.
double whole_likeness(const Described& source, const Described& target);

// Cosines between two objects' tokens.
struct Likeness {
  // The means over the patches that a warp lays on each other.
  double parts = 0;
  double kind = 0;
  double whole = 0;  // See whole_likeness.
};
Likeness likeness_of(const Described& source, const Described& target,
                     const Warp& source_from_target);

// Pairs two pictures' patches by how like each other they are.
class TokenMatcher {
 public:
  // Both must outlive the matcher.
  TokenMatcher(const Described& source, const Described& target);

  // Each object patch with its best partner anywhere in the other picture.
  std::vector<Match> anywhere() const;

  // Likewise, but expecting it within about `reach` of where the warp puts it.
  std::vector<Match> near(const Warp& source_from_target, double reach) const;

 private:
  std::vector<Match> matches_from(const cv::Mat1f& affinity) const;

  const Described& source_;
  const Described& target_;
  cv::Mat1f similarity_;  // A row for each target patch.
};

}  // namespace ads
