#include "core/teapot/mesh.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace ads {
namespace {

using Profile = std::vector<cv::Vec2d>;  // Radius and height.
using Path = std::vector<cv::Vec3d>;     // x, y and the tube's radius.

// The uniform cubic B-spline on `points`, from the first to the last as t goes from 0 to 1.
template <typename Vector>
Vector along(const std::vector<Vector>& points, double t) {
  const int last = static_cast<int>(points.size()) - 1;
  const int i = std::clamp(static_cast<int>(t * last), 0, last - 1);
  const double u = t * last - i;
  const Vector before = i > 0 ? points[i - 1] : 2 * points[0] - points[1];
  const Vector after = i + 1 < last ? points[i + 2] : 2 * points[last] - points[last - 1];
  const double v = 1 - u;
  return (v * v * v * before + (4 - 3 * u * u * (1 + v)) * points[i] +
          (4 - 3 * v * v * (1 + u)) * points[i + 1] + u * u * u * after) /
         6;
}

// A sheet closed around one axis: point(t within [0, 1], angle).
void add_sheet(Mesh& mesh, int rings, int sides, Material material,
               const std::function<cv::Vec3d(double, double)>& point) {
  const int first = static_cast<int>(mesh.vertices.size());
  for (int ring = 0; ring < rings; ++ring) {
    for (int side = 0; side < sides; ++side) {
      mesh.vertices.emplace_back(point(ring / (rings - 1.0), 2 * std::numbers::pi * side / sides));
      if (ring == 0) continue;
      const int here = first + ring * sides + side;
      const int next = first + ring * sides + (side + 1) % sides;
      mesh.triangles.emplace_back(here - sides, here, next);
      mesh.triangles.emplace_back(here - sides, next, next - sides);
    }
  }
  mesh.materials.resize(mesh.triangles.size(), material);
}

void add_turned(Mesh& mesh, int rings, Material material, const Profile& profile) {
  add_sheet(mesh, rings, 80, material, [&](double t, double angle) {
    const cv::Vec2d p = along(profile, t);
    return cv::Vec3d(p[0] * std::cos(angle), p[1], p[0] * std::sin(angle));
  });
}

void add_ring(Mesh& mesh, double radius, double height, double thickness) {
  add_sheet(mesh, 11, 80, Material::trim, [&](double t, double angle) {
    const double around = 2 * std::numbers::pi * t;
    const double r = radius - thickness * std::cos(around);
    return cv::Vec3d(r * std::cos(angle), height - thickness * std::sin(around),
                     r * std::sin(angle));
  });
}

// The point at `angle` around `path`, `gauge` times its radius from its centre line.
cv::Vec3d on_tube(const Path& path, double t, double angle, double gauge, double breadth) {
  const cv::Vec3d p = along(path, t);
  const cv::Vec3d ahead = along(path, t + 1e-3) - along(path, t - 1e-3);
  const cv::Vec2d across = cv::normalize(cv::Vec2d(ahead[1], -ahead[0])) * p[2] * gauge;
  return {p[0] + across[0] * std::cos(angle), p[1] + across[1] * std::cos(angle),
          breadth * p[2] * gauge * std::sin(angle)};
}

void add_body(Mesh& mesh, const TeapotShape& shape, double neck) {
  const double belly = shape.belly;
  add_turned(mesh, 56, Material::glaze,
             {{0.52 - 0.04 * belly + 0.1 * shape.foot, -0.70},
              {0.86 - 0.15 * belly - 0.09 * shape.waist, -0.58},
              {1.05 - 0.10 * belly, -0.24},
              {1.03 + 0.07 * belly, 0.16},
              {0.82 + 0.20 * belly + 0.04 * shape.neck - 0.09 * shape.waist, 0.50 + 0.04 * belly},
              {neck + 0.03, 0.63},
              {neck, 0.70}});
  const double foot = 0.56 - 0.04 * belly + 0.1 * shape.foot;
  add_turned(mesh, 10, Material::glaze,
             {{0.01, -0.79}, {foot, -0.79}, {foot + 0.05, -0.78}, {foot, -0.74}, {foot, -0.66}});
  add_ring(mesh, foot + 0.025, -0.775, 0.022);
  add_ring(mesh, neck, 0.70, 0.028);
}

void add_lid(Mesh& mesh, const TeapotShape& shape, double neck) {
  const double rise = 0.19 + 0.09 * shape.dome;
  const double top = 0.71 + rise;
  const double knob = top + 0.05 * shape.knob;
  add_turned(mesh, 24, Material::glaze,
             {{neck - 0.02, 0.69},
              {neck - 0.04, 0.71 + 0.3 * rise},
              {neck * 0.68, 0.71 + 0.82 * rise},
              {neck * 0.25, top},
              {0.01, top + 0.01}});
  add_turned(mesh, 28, Material::trim,
             {{0.11, top - 0.015},
              {0.035, top + 0.02},
              {0.04, knob + 0.07},
              {0.125, knob + 0.10},
              {0.125, knob + 0.19},
              {0.055, knob + 0.235},
              {0.001, knob + 0.24}});
}

void add_spout(Mesh& mesh, const TeapotShape& shape) {
  const double x = 0.16 * shape.spout_reach;
  const double y = 0.16 * shape.spout_rise;
  const Path path{{0.55, -0.26, 0.30},
                  {1.02, -0.25, 0.235},
                  {1.33 + 0.4 * x, -0.09 + 0.2 * y, 0.16},
                  {1.40 + 0.7 * x, 0.26 + 0.6 * y, 0.115},
                  {1.54 + x, 0.52 + y, 0.085},
                  {1.73 + 1.1 * x, 0.61 + y, 0.075}};
  const double gauge = 1 + 0.25 * shape.spout_gauge;
  add_sheet(mesh, 48, 32, Material::glaze,
            [&](double t, double angle) { return on_tube(path, t, angle, gauge, 1); });
  // The lip rolls from the outside of the tip to its inside.
  add_sheet(mesh, 9, 32, Material::trim, [&](double t, double angle) {
    const double roll = 1.5 * std::numbers::pi * t;
    return on_tube(path, 0.995 + 0.016 * std::sin(roll - 0.8), angle,
                   gauge * (0.9 + 0.22 * std::cos(roll - 0.8)), 1);
  });
}

void add_handle(Mesh& mesh, const TeapotShape& shape) {
  const double x = -0.17 * shape.handle_reach;
  const double y = 0.14 * shape.handle_rise;
  const Path path{{-0.60, 0.24, 0.10},
                  {-0.98, 0.42 + 0.3 * y, 0.085},
                  {-1.36 + 0.6 * x, 0.60 + y, 0.072},
                  {-1.76 + x, 0.38 + y, 0.07},
                  {-1.68 + x, -0.08 + 0.6 * y, 0.066},
                  {-1.25 + 0.4 * x, -0.33 + 0.2 * y, 0.064},
                  {-0.94, -0.42, 0.08},
                  {-0.62, -0.44, 0.10}};
  add_sheet(mesh, 64, 24, Material::glaze, [&](double t, double angle) {
    return on_tube(path, t, angle, 1 + 0.3 * shape.handle_gauge, 1.4);
  });
}

}  // namespace

Mesh teapot_mesh(const TeapotShape& shape) {
  const double neck = 0.50 + 0.09 * shape.neck;
  Mesh mesh;
  add_body(mesh, shape, neck);
  add_lid(mesh, shape, neck);
  add_spout(mesh, shape);
  add_handle(mesh, shape);
  return mesh;
}

std::vector<cv::Vec3f> vertex_normals(const Mesh& mesh) {
  std::vector<cv::Vec3f> normals(mesh.vertices.size());
  for (const cv::Vec3i& triangle : mesh.triangles) {
    const cv::Vec3f corner = mesh.vertices[triangle[0]];
    const cv::Vec3f face =
        (mesh.vertices[triangle[1]] - corner).cross(mesh.vertices[triangle[2]] - corner);
    for (const int vertex : triangle.val) normals[vertex] += face;
  }
  for (cv::Vec3f& normal : normals) normal = cv::normalize(normal);
  return normals;
}

}  // namespace ads
