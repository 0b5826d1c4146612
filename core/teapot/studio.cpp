#include "core/teapot/studio.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/teapot/raster.h"

namespace ads {
namespace {

float smooth_step(float from, float to, float x) {
  const float t = std::clamp((x - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

// Rows: right, up, and `towards` itself.
cv::Matx33f frame_facing(const cv::Vec3f& towards) {
  const cv::Vec3f z = cv::normalize(towards);
  const cv::Vec3f x = cv::normalize(cv::Vec3f(0, 1, 0).cross(z));
  const cv::Vec3f y = z.cross(x);
  return {x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2]};
}

struct Softbox {
  cv::Matx33f frame;
  cv::Vec2f half_size;  // At unit distance.
  float radiance;
};

const std::vector<Softbox>& softboxes() {
  static const std::vector<Softbox> boxes{
      {frame_facing({-0.62F, 0.56F, 0.55F}), {0.36F, 0.30F}, 7.5F},
      {frame_facing({0.95F, 0.22F, -0.05F}), {0.13F, 0.55F}, 3.5F}};
  return boxes;
}

float dome_radiance(const cv::Vec3f& direction) {
  return 0.26F + 0.30F * smooth_step(-0.25F, 0.6F, direction[1]);
}

struct Ray {
  cv::Vec3f direction;
  float power;  // Radiance times solid angle, over π.
};

// The studio as a few distant lights, whose hard shadows add up to soft ones.
std::vector<Ray> rays() {
  constexpr int kDomeRays = 32;
  std::vector<Ray> result;
  for (int i = 0; i < kDomeRays; ++i) {
    const float y = 1 - (2.0F * i + 1) / kDomeRays;
    const float golden_angle = 2.39996F * i;
    const float radius = std::sqrt(1 - y * y);
    const cv::Vec3f direction(radius * std::cos(golden_angle), y, radius * std::sin(golden_angle));
    result.push_back({direction, dome_radiance(direction) * 4 / kDomeRays});
  }
  for (const Softbox& box : softboxes()) {
    const float power = box.radiance * 4 * box.half_size[0] * box.half_size[1] / 9 /
                        std::numbers::pi_v<float> * 0.75F;
    for (const float across : {-0.67F, 0.0F, 0.67F}) {
      for (const float up : {-0.67F, 0.0F, 0.67F}) {
        const cv::Vec3f local(across * box.half_size[0], up * box.half_size[1], 1);
        result.push_back({cv::normalize(cv::Vec3f(box.frame.t() * local)), power});
      }
    }
  }
  return result;
}

}  // namespace

float studio_radiance(const cv::Vec3f& direction) {
  float radiance = dome_radiance(direction);
  for (const Softbox& box : softboxes()) {
    const cv::Vec3f local = box.frame * direction;
    if (local[2] <= 0) continue;
    radiance += box.radiance *
                smooth_step(1.15F, 0.8F, std::abs(local[0]) / local[2] / box.half_size[0]) *
                smooth_step(1.15F, 0.8F, std::abs(local[1]) / local[2] / box.half_size[1]);
  }
  return radiance;
}

std::vector<VertexLight> light_vertices(const Mesh& mesh, const std::vector<cv::Vec3f>& normals) {
  constexpr int kMapSide = 192;
  constexpr float kPixelsPerUnit = kMapSide / 5.0F;
  std::vector<VertexLight> lights(mesh.vertices.size());
  std::vector<float> facing_total(mesh.vertices.size(), 1e-6F);
  std::vector<cv::Vec3f> seen(mesh.vertices.size());
  for (const Ray& ray : rays()) {
    const cv::Matx33f map_from_camera = frame_facing(ray.direction) * kPixelsPerUnit;
    for (size_t i = 0; i < seen.size(); ++i) {
      seen[i] = map_from_camera * mesh.vertices[i] + cv::Vec3f::all(kMapSide / 2.0F);
    }
    const cv::Mat1f nearness = rasterise(seen, mesh.triangles, {kMapSide, kMapSide}).nearness;
    for (size_t i = 0; i < seen.size(); ++i) {
      const float facing = normals[i].dot(ray.direction);
      if (facing <= 0) continue;
      // Lifted off its surface, so that a vertex does not shade itself.
      const cv::Vec3f lifted = seen[i] + map_from_camera * normals[i] * (1.2F / kPixelsPerUnit);
      const float blocker = nearness(std::clamp(cvRound(lifted[1]), 0, kMapSide - 1),
                                     std::clamp(cvRound(lifted[0]), 0, kMapSide - 1));
      const float lit = blocker <= lifted[2] ? facing : 0;
      lights[i].diffuse += ray.power * lit;
      lights[i].openness += lit;
      facing_total[i] += facing;
    }
  }
  for (size_t i = 0; i < lights.size(); ++i) lights[i].openness /= facing_total[i];
  return lights;
}

}  // namespace ads
