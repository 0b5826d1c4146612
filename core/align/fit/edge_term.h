#pragma once

#include "core/align/fit/halfway.h"
#include "core/align/fit/term.h"
#include "core/image/image.h"

namespace ads {

// Pulls two images' edges onto each other, to a fraction of a pixel. It compares the directions of
// edges and not their colours or contrast, so appearance hardly leaks into shape.
class EdgeTerm {
 public:
  // `resolution` is in pixels for each unit of the frame. An empty mask has no say.
  EdgeTerm(const BySide<Image>& images, const BySide<Mask>& objects, const HalfwayFrame& frame,
           double resolution);

  struct Value : TermValue {
    double agreement = 0;  // 1 for the same edges, and about 0 for unrelated ones.
  };
  Value value(const LatticeField& field) const;

 private:
  struct Posed {
    cv::Mat3b rgb;
    cv::Mat1b region;  // Unseen, background or object.
  };

  // Adds one description of the edges, as that share of the term. Returns how well they agree.
  double add_edges(const BySide<cv::Mat2f>& edges, const cv::Mat1b& counted,
                   const LatticeField& field, double share, TermValue& value) const;

  double resolution_;
  int cell_;                // The side of the squares of pixels that each give one constraint.
  Affine frame_from_view_;  // Of the posed pictures.
  cv::Rect compared_;       // The part of a view in which edges are compared.
  BySide<Posed> posed_;
};

}  // namespace ads
