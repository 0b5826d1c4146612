#pragma once

#include "core/align/refine/halfway.h"
#include "core/image/image.h"

namespace ads {

struct EdgeOptions {
  double blur = 1;            // In the cue's pixels. It sets how far an edge can pull.
  double faint_gradient = 3;  // In grey levels a pixel; less is more likely noise than an edge.
  // A place weighs (1 − e) / (e + least_error), with e the share of the edges' energy around it
  // that disagrees. Even the same surface shows the least error after resampling.
  double least_error = 0.03;
  double neighbourhood = 1.2;  // The deviation of "around", in cells of 4 or 8 pixels.
  // Highlights stay with the lamp and not with the surface, so they have no say. They are this many
  // grey levels whiter than the object's median, and at most this share of it.
  double highlight = 50;
  double most_highlights = 0.08;
  // Edges this many units outside a mask count too: the outline is one, and a mask may be tight.
  double margin = 6;
  // Which side of an edge is the lighter counts too, up to this resolution; see Edges::slopes.
  double finest_slopes = 1;
};

// Pulls two images' edges onto each other, to a fraction of a pixel. It compares the directions of
// edges and not their colours or contrast, so appearance hardly leaks into shape.
class EdgeCue {
 public:
  // `resolution` is in pixels for each unit of the frame. An empty mask has no say.
  EdgeCue(const BySide<Image>& images, const BySide<Mask>& objects, const HalfwayFrame& frame,
          double resolution, const EdgeOptions& options);

  struct Step {
    std::vector<Constraint> constraints;  // One step of Gauss-Newton.
    double agreement = 0;                 // 1 for the same edges, and about 0 for unrelated ones.
  };
  Step step(const LatticeField& field) const;

 private:
  struct Posed {
    cv::Mat3b rgb;
    cv::Mat1b region;  // Unseen, background or object.
  };

  // Returns how well the edges agree.
  double add_constraints(const BySide<cv::Mat2f>& edges, const cv::Mat1b& counted,
                         const LatticeField& field, double weight,
                         std::vector<Constraint>& constraints) const;

  EdgeOptions options_;
  double resolution_;
  int cell_;                // The side of the squares of pixels that each give one constraint.
  Affine frame_from_view_;  // Of the posed pictures.
  cv::Rect compared_;       // The part of a view in which edges are compared.
  BySide<Posed> posed_;
};

}  // namespace ads
