#pragma once

#include "core/teapot/mesh.h"

// The light in which teapots are rendered: a soft dome and two softboxes. Directions are in the
// camera's frame: x right, y up, z towards the viewer. Light is linear, and 1 is white.
namespace ads {

float studio_radiance(const cv::Vec3f& direction);

struct VertexLight {
  float diffuse = 0;   // What a white matt surface would show, shadows included.
  float openness = 0;  // The share of the sky that no other part hides.
};

// `mesh` is in the camera's frame and within 2.4 of the origin.
std::vector<VertexLight> light_vertices(const Mesh& mesh, const std::vector<cv::Vec3f>& normals);

}  // namespace ads
