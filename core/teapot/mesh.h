#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace ads {

enum class Material { glaze, trim };

// y is up, the spout points along +x, and the body's radius is about 1.
struct Mesh {
  std::vector<cv::Vec3f> vertices;
  std::vector<cv::Vec3i> triangles;  // Anticlockwise from outside.
  std::vector<Material> materials;   // One for each triangle.
};

// Each is 0 for the usual teapot, and looks right within about ±1.
struct TeapotShape {
  double belly = 0;  // Pear-shaped when negative, high-shouldered when positive.
  double neck = 0;   // The width of the opening.
  double dome = 0;   // The height of the lid.
  double spout_reach = 0;
  double spout_rise = 0;
  double handle_reach = 0;
  double handle_rise = 0;
  double spout_gauge = 0;
  double handle_gauge = 0;
  double foot = 0;   // Its width.
  double knob = 0;   // Its height.
  double waist = 0;  // Barrel-shaped when negative, pointed at the middle when positive.
};

// Every shape has the same triangles, so vertices correspond between teapots.
Mesh teapot_mesh(const TeapotShape& shape);

std::vector<cv::Vec3f> vertex_normals(const Mesh& mesh);

}  // namespace ads
