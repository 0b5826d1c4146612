#pragma once

#include "core/analysis/atlas/landmark_set.h"
#include "core/image/image_file.h"

namespace ads {

// What an image shows of the points that another program's file gives for it.
struct ExampleCheck {
  QString fault;  // A sentence with the likely cause; empty where they may be right.
  bool on_another_object = false;  // They mark something, but not the object.
};

// People put landmarks on edges, spots and junctions. So the points are misread if they meet much
// less local contrast than they would in another convention, or if many lie off the object and mark
// nothing there. `outlines` are the object's, or empty where it is not known; `scale` is the
// file's.
ExampleCheck check_example(const ImageFile& file, const std::vector<Point>& points,
                           const std::vector<std::vector<Point>>& outlines,
                           std::optional<double> scale);

// The message for that fault.
QString unsuited_example(const LandmarkExample& example, const QString& fault);

}  // namespace ads
