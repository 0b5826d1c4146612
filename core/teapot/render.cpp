#include "core/teapot/render.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/teapot/raster.h"
#include "core/teapot/studio.h"

namespace ads {
namespace {

constexpr int kSamples = 3;  // Along each side of a pixel.
constexpr float kGamma = 2.2F;
constexpr double kPitch = 13 * std::numbers::pi / 180;  // The camera looks down a little.

Mesh in_camera_frame(Mesh mesh, double degrees_clockwise) {
  const double roll = -degrees_clockwise * std::numbers::pi / 180;
  const cv::Matx33f camera_from_model =
      cv::Matx33d(std::cos(roll), -std::sin(roll), 0, std::sin(roll), std::cos(roll), 0, 0, 0, 1) *
      cv::Matx33d(1, 0, 0, 0, std::cos(kPitch), -std::sin(kPitch), 0, std::sin(kPitch),
                  std::cos(kPitch));
  for (cv::Vec3f& vertex : mesh.vertices) vertex = camera_from_model * vertex;
  return mesh;
}

cv::Vec3f to_linear(const cv::Vec3b& colour) {
  cv::Vec3f linear = cv::Vec3f(colour) / 255;
  for (float& value : linear.val) value = std::pow(value, kGamma);
  return linear;
}

cv::Vec3f to_display(cv::Vec3f linear) {
  constexpr float kKnee = 0.7F;  // Highlights roll off above it, and never clip.
  for (float& value : linear.val) {
    if (value > kKnee) value = kKnee + (1 - kKnee) * std::tanh((value - kKnee) / (1 - kKnee));
    value = 255 * std::pow(value, 1 / kGamma);
  }
  return linear;
}

cv::Vec3f shade(Material material, const cv::Vec3f& colour, const cv::Vec3f& normal,
                const VertexLight& light) {
  const float facing = std::clamp(normal[2], 0.0F, 1.0F);
  const float mirrored =
      studio_radiance(2 * facing * normal - cv::Vec3f(0, 0, 1)) * light.openness * light.openness;
  if (material == Material::trim) return colour * (0.55F * light.diffuse + 0.55F * mirrored);
  const float fresnel = 0.06F + 0.5F * std::pow(1 - facing, 5.0F);
  return colour * light.diffuse * (1 - fresnel) + cv::Vec3f::all(fresnel * mirrored);
}

}  // namespace

Rendering render_teapot(const Mesh& mesh, const TeapotView& view, const cv::Mat3b& background) {
  const Mesh posed = in_camera_frame(mesh, view.degrees);
  const std::vector<cv::Vec3f> normals = vertex_normals(posed);
  const std::vector<VertexLight> lights = light_vertices(posed, normals);

  const cv::Size size = background.size();
  const Affine sample_from_camera = resizing(size * kSamples, size) * translation(view.centre) *
                                    scaling(view.radius, -view.radius);
  std::vector<cv::Vec3f> projected;
  for (const cv::Vec3f& vertex : posed.vertices) {
    const cv::Point2f p = sample_from_camera({vertex[0], vertex[1]});
    projected.emplace_back(p.x, p.y, vertex[2]);
  }
  const cv::Mat1i seen = rasterise(projected, posed.triangles, size * kSamples).triangle;

  const cv::Vec3f glaze = to_linear(view.glaze);
  const cv::Vec3f trim = to_linear(view.trim);
  const auto colour_at = [&](int x, int y) {
    const cv::Vec3i& triangle = posed.triangles[seen(y, x)];
    const cv::Vec3f shares = corner_shares(projected, triangle, x, y);
    cv::Vec3f normal;
    VertexLight light;
    for (int corner = 0; corner < 3; ++corner) {
      normal += shares[corner] * normals[triangle[corner]];
      light.diffuse += shares[corner] * lights[triangle[corner]].diffuse;
      light.openness += shares[corner] * lights[triangle[corner]].openness;
    }
    const Material material = posed.materials[seen(y, x)];
    return to_display(
        shade(material, material == Material::trim ? trim : glaze, cv::normalize(normal), light));
  };

  Rendering rendering{cv::Mat3b(size), cv::Mat1b(size)};
  rendering.rgb.forEach([&](cv::Vec3b& pixel, const int* at) {
    cv::Vec3f sum;
    int covered = 0;
    for (int y = at[0] * kSamples; y < (at[0] + 1) * kSamples; ++y) {
      for (int x = at[1] * kSamples; x < (at[1] + 1) * kSamples; ++x) {
        const bool hit = seen(y, x) >= 0;
        sum += hit ? colour_at(x, y) : cv::Vec3f(background(at[0], at[1]));
        covered += hit ? 1 : 0;
      }
    }
    pixel = sum / (kSamples * kSamples);
    rendering.mask(at[0], at[1]) = 255 * covered / (kSamples * kSamples);
  });
  return rendering;
}

}  // namespace ads
