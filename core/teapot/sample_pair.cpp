#include "core/teapot/sample_pair.h"

#include "core/teapot/backdrop.h"

namespace ads {

Rendering sample_source() {
  cv::Mat3b backdrop = paper_sweep({720, 600}, {232, 224, 212}, {246, 240, 230});
  cast_shadow(backdrop, {362, 446}, {190, 30}, 0.20);
  cast_shadow(backdrop, {338, 443}, {98, 25}, 0.55);
  return render_teapot(teapot_mesh({.belly = -0.6, .dome = 0.3, .spout_rise = 0.4}),
                       {.centre = {335, 335}, .radius = 138, .glaze = {24, 116, 138}}, backdrop);
}

Rendering sample_target() {
  cv::Mat3b backdrop = paper_sweep({720, 600}, {208, 218, 228}, {230, 236, 241});
  cast_shadow(backdrop, {392, 520}, {190, 26}, 0.24);
  const TeapotShape shape{.belly = 0.7,
                          .neck = 0.6,
                          .dome = -0.4,
                          .spout_rise = -0.4,
                          .handle_reach = -0.3,
                          .handle_rise = 0.7};
  return render_teapot(
      teapot_mesh(shape),
      {.centre = {372, 295}, .radius = 163, .degrees = 14, .glaze = {52, 104, 178}}, backdrop);
}

}  // namespace ads
