#pragma once

#include "core/analysis/atlas/atlas.h"
#include "core/analysis/atlas/norms.h"

namespace ads {

// One image, aligned to the template.
struct SpecimenFit {
  cv::Size image = {};
  Configuration places = {};  // Of the template's points, in the image. Empty if it is set aside.
  bool mirrored = false;
  double confidence = 0;
  QString message = {};  // Why it is set aside, or else any warnings.
  double scale = 0;      // The image's pixels for one of the template's; 0 if nothing was found.
  double misfit = 0;     // See edge_misfit().
  double departure = 0;  // Its shape's distance from the template's.
  bool sought_twice = false;
  bool found_elsewhere = false;  // The second search chose another object than the first.

  bool reliable() const { return !places.empty(); }
  auto fields() {
    return std::tie(image, places, mirrored, confidence, message, scale, misfit, departure,
                    sought_twice, found_elsewhere);
  }
};

// The alignment's target is `file`, or a view of it.
SpecimenFit fit_from(const Alignment& alignment, const Atlas& to, const LoadedImage& file,
                     const Affine& image_from_target = {});

// A file that cannot be read is set aside too.
SpecimenFit fit_specimen(const Runner& runner, const Atlas& to, const QString& path,
                         const Method& method);

// Holds a fit against the collection's. One that is mirrored, or is an outlier, is sought once
// more, and the better of the two is taken; a mirrored one only if it is clearly the better. It is
// set aside if both its shape and its edges remain far from the others'.
SpecimenFit judged_fit(const Runner& runner, const Atlas& to, const QString& path,
                       const Method& method, const SpecimenFit& first, const Norms& norms);

// The similarity that lays the template's points on a reliable fit's.
Affine pose_of(const SpecimenFit& fit, const Atlas& atlas);

}  // namespace ads
